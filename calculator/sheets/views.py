"""Importing a sheet on the D&D page. It stores nothing, so it needs no CSRF token."""

import re
from copy import deepcopy
from io import BytesIO
from typing import Any

from django.http import HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.views.decorators.csrf import csrf_exempt

from calculator.api.resources import MOST_FILE_MB
from calculator.faults import fault
from calculator.forms.parts import Draft
from calculator.games.dnd5e import SYSTEM
from calculator.games.dnd5e.form.outline import is_character
from calculator.live.calculation import REFUSED, Calculation, submitted
from calculator.live.page import render_page
from calculator.live.share import inputs_of, token_of
from calculator.sheets.character import character_of
from calculator.sheets.files import read_file
from calculator.sheets.panel import LARGEST_FILE, NOTES_FIELD, OtherEdition
from calculator.sheets.reading import Reading
from calculator.sheets.refusals import NotASheet
from calculator.translating import gettext as _
from rules.dnd5e import Build
from rules.dnd5e.character.weapons import Edition

LARGEST_POST = 10 * 2**20
# What a typed build is made of. Beside a character they are homebrew, which a newer sheet leaves alone.
_TYPED_PARTS = ("steps", "triggers", "features", "options", "pools", "variables", "luck")
# No sheet says these: they depend on the table.
_OF_THE_TABLE = ("enemies", "reaction_chance", "moves_chance", "kill_chance", "surprise_chance", "slots_kept")


def _posted(request: HttpRequest) -> tuple[QueryDict, bytes]:
    """The form's fields, and the chosen file or else the pasted text."""
    if request.content_type != "multipart/form-data":
        return request.POST.copy(), request.POST.get("_pasted", "").encode()
    # Pasted text is read as a file, since fields may hold only 256 KB in all.
    body = re.sub(rb'; name="_pasted"(?=\r\n)', rb'\g<0>; filename="pasted"', request.read(), count=1)
    post, files = request.parse_file_upload({**request.META, "CONTENT_LENGTH": len(body)}, BytesIO(body))
    contents = {}
    for name, file in files.items():
        with file:  # type: ignore[union-attr]
            contents[name] = file.read()  # type: ignore[union-attr]
    return post.copy(), contents.get("_sheet", contents.get("_pasted", b""))


def _built(reading: Reading, edition: Edition | None = None) -> tuple[Build, str]:
    """The build, and its notes as the form carries them."""
    reading = deepcopy(reading)
    character = character_of(reading, edition)
    return Build(level=reading.level, character=character), reading.notes.packed()


def _imported(content: bytes, post: QueryDict) -> tuple[Build, OtherEdition | None]:
    if len(content) > LARGEST_FILE:
        raise NotASheet("too_large")
    reading = read_file(content)
    build, post[NOTES_FIELD] = _built(reading)
    post["_name"] = post.get("_name") or reading.name[:80]
    if reading.edition:
        return build, None
    edition: Edition = "2024" if reading.likely_edition == "2014" else "2014"
    other, notes = _built(reading, edition)
    return build, OtherEdition(edition, f"{token_of(SYSTEM, other)} {notes}")


def _laid_over(draft: Draft, build: Build) -> Draft:
    """The target, the day and all else that was typed stay, valid or not."""
    fresh, was = SYSTEM.form.draft(SYSTEM.dump(build)), draft.get("character", {})
    fresh["character"] |= {name: was[name] for name in _OF_THE_TABLE if name in was}
    replaced = ("character", "level", *(() if is_character(draft) else _TYPED_PARTS))
    return draft | {name: fresh[name] for name in replaced if name in fresh}


@csrf_exempt
def import_sheet(request: HttpRequest) -> HttpResponse:
    if request.method != "POST":
        return HttpResponseRedirect("/dnd5e/")
    if int(request.META.get("CONTENT_LENGTH") or 0) > LARGEST_POST:
        advice = _("The limit is %(size)s MB.") % {"size": MOST_FILE_MB}
        return fault(request, 413, "too_large", _("The request is too large"), advice)
    post, content = _posted(request)
    # The page is drawn from the request's fields, the save panel's among them.
    request.POST = post  # type: ignore[assignment]
    draft, context = submitted(SYSTEM.form, post), dict[str, Any](just_imported=True)
    try:
        if switch := post.get("_edition"):
            token, _space, post[NOTES_FIELD] = switch.partition(" ")
            build = inputs_of(SYSTEM, token)
        else:
            build, context["other_edition"] = _imported(content, post)
    except (NotASheet, *REFUSED) as error:
        refusal = error if isinstance(error, NotASheet) else NotASheet("other_json")
        status = 413 if refusal.code == "too_large" else 422
        return render_page(
            request, Calculation.typed(SYSTEM, draft), status=status, sheet_error=refusal.message
        )
    return render_page(request, Calculation.typed(SYSTEM, _laid_over(draft, build)), status=200, **context)
