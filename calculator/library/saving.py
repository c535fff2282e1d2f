"""What the save panel posts."""

from contextlib import suppress
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from pydantic import ValidationError

from calculator.display.words import word
from calculator.language import asked_language
from calculator.library import access, gists, store
from calculator.library.gists import Gist
from calculator.library.models import LONGEST_NAME, Library
from calculator.library.naming import Naming
from calculator.library.refusals import DATABASE_FAULTS, Gone, SaveRefused
from calculator.library.revising import as_on_its_page, changed, is_same, merged, save_over
from calculator.library.store import Saved
from calculator.library.writes import Write, write
from calculator.live.page import with_query
from calculator.system import AnySystem
from calculator.translating import gettext as _
from rules.errors import refusals

__all__ = ["SaveRefused", "save_posted"]


def whole(query: QueryDict, name: str) -> int | None:
    """A revision's or a key's number from a form or an address."""
    text = str(query.get(name, ""))
    return int(text) if text.isascii() and text.isdigit() and len(text) < 10 else None


def started_from(request: HttpRequest, saved: Saved) -> int:
    """The revision that the inputs on the page were made from."""
    if request.method == "POST":
        number = whole(request.POST, "_revision")
    else:
        # `from` counts only beside the changes that it belongs to.
        number = whole(request.GET, "from") if set(request.GET) - {"from", "lang", "use"} else None
    return number if number and number <= saved.latest_revision else saved.revision


def being_changed(request: HttpRequest, kind: str, system: AnySystem) -> Saved | None:
    """What the posted form came from, for the heading of a page that is shown again."""
    with suppress(*DATABASE_FAULTS):
        [saved] = store.load_many([(request.POST.get("_build", ""), None)], kind)
        if saved and saved.system is system and not saved.deleted:
            return saved
    return None


def see(request: HttpRequest, address: str) -> HttpResponse:
    """Where a write leads, in the language that the address asked for."""
    if language := asked_language(request):
        address = with_query(address, f"lang={language}")
    return HttpResponseRedirect(address, status=303)


def posted_naming(post: QueryDict) -> Naming:
    try:
        return Naming(**{field: str(post.get(f"_{field}", "")) for field in Naming.model_fields})
    except ValidationError as error:
        refusal = refusals(error)[0]
        message = _("Give it a name.") if refusal.code == "string_too_short" else word(refusal, {})
        raise SaveRefused(422, message, field=refusal.field) from error


def marked_as_copy(request: HttpRequest, original: Saved, naming: Naming) -> Naming:
    """Two of one name in a list cannot be told apart."""
    if naming.name != original.name or not access.holding(request, original.id):
        return naming
    mark = " " + _("(copy)")
    return naming.model_copy(update={"name": naming.name[: LONGEST_NAME - len(mark)].rstrip() + mark})


def _answers(post: QueryDict, latest: Saved) -> dict[str, bool]:
    """What was chosen on the page of a refused save. It holds only against the revision shown there."""
    if whole(post, "_asked") != latest.revision:
        return {}
    return {name.removeprefix("_keep."): post[name] == "mine" for name in post if name.startswith("_keep.")}


def revise_posted(request: HttpRequest, latest: Saved, naming: Naming, data: dict[str, Any]) -> Saved:
    """Save over `latest` what was made from the posted `_revision`. Raises SaveRefused."""
    over = whole(request.POST, "_revision") or 0
    new, shown = changed(latest, naming, data), as_on_its_page(latest)
    if over != latest.revision and not is_same(new, shown):
        [base] = store.load_many([(latest.id, over)], latest.kind)
        if base is None:
            raise store.stale(latest.revision, over)
        new = merged(as_on_its_page(base), new, shown, _answers(request.POST, latest))
    return latest if is_same(new, shown) else save_over(latest, new)


def _to_revise(request: HttpRequest, kind: str, system: AnySystem) -> Saved:
    try:
        latest = store.latest_for_writing(kind, request.POST["_build"])
    except (Gone, Http404) as error:
        raise SaveRefused(410, _("What you were changing has been deleted. Save this as new.")) from error
    access.require_editor(request, latest.id)
    if latest.system is not system:
        raise SaveRefused(422, _("What was saved is of another game. Save this as new."))
    return latest


def create_own(
    request: HttpRequest, kind: str, system: AnySystem | None, naming: Naming, data: dict[str, Any]
) -> Saved:
    if request.POST.get("_save") == "copy" and system and (original := being_changed(request, kind, system)):
        naming = marked_as_copy(request, original, naming)
    owner = access.open_library(request)
    Library.objects.filter(pk=owner.pk).update(author=naming.author)
    return store.create(kind, system, naming, data, owner)


def save_posted(
    request: HttpRequest, kind: str, system: AnySystem, data: dict[str, Any], gist: Gist | None = None
) -> HttpResponse:
    """Save `data` as the panel asks and redirect to it. The view must be `personal`.

    Raises SaveRefused: show the page again with it as `save_refused`, through its `mark`.
    """
    naming = posted_naming(request.POST)

    def save(_write: Write) -> str:
        query = ""
        if request.POST.get("_build") and not request.POST.get("_save"):
            latest = _to_revise(request, kind, system)
            saved = revise_posted(request, latest, naming, data)
            if saved is not latest and whole(request.POST, "_revision") != latest.revision:
                query = "?merged=1"
        else:
            saved = create_own(request, kind, system, naming, data)
        if gist and saved.data == data:
            gists.keep([(saved.id, gists.stamp(saved.revision), gist)])
        return saved.address + query

    return see(request, write(request, save).outcome)
