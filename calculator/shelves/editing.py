"""Changes to a shelf's rows. Each is made to the latest revision, so co-editors' changes never collide."""

import re
from collections.abc import Collection

from django.http import QueryDict

from calculator.library.models import Item
from calculator.library.naming import folded
from calculator.library.refusals import SaveRefused
from calculator.library.shelving import LONGEST_TAG, MOST_ROWS, MOST_TAGS
from calculator.library.store import BUILD, COMPARISON, ID
from calculator.registry import SYSTEMS
from calculator.translating import gettext as _
from rules.inputs import tidy

Rows = dict[str, list[str]]

# In a saved thing's address, or in that of an unsaved comparison.
_LINKED = re.compile(rf"(?:/[bc]/|[?&;]b=)({ID.pattern})(?![A-Za-z0-9])")
_UNSAVED = re.compile(rf"/(?:{'|'.join(SYSTEMS)})/?\?(?:[^\s?]{{0,40}}&)?(?:s|example)=")


def ticked(query: QueryDict) -> list[str]:
    """Builds are ticked as `b`, which `/compare` takes too, and everything else as `c`."""
    ids = dict.fromkeys([*query.getlist("b"), *query.getlist("c")])
    return [id for id in ids if ID.fullmatch(id)][:MOST_ROWS]


def linked(text: str) -> list[str]:
    """The ids behind the links in any text, such as a whole wiki page. Raises SaveRefused."""
    if _UNSAVED.search(text):
        message = _(
            "One of these links is to a calculation that is not saved. Save it, and paste its new link."
        )
        raise SaveRefused(422, message, field="links")
    ids = text.split() if all(map(ID.fullmatch, text.split())) else _LINKED.findall(text)
    if text.strip() and not ids:
        raise SaveRefused(
            422, _("There is no link to a saved build, comparison or game here."), field="links"
        )
    return ids


def typed_tags(text: str, rows: Rows) -> list[str]:
    """Spelled as the shelf already has them. Raises SaveRefused."""
    tags = [tag for part in re.split(r"[,;\n]|(?:^|\s)#", text[:2000]) if (tag := tidy(part))]
    if any(len(tag) > LONGEST_TAG for tag in tags):
        message = _("A tag may have %(most)s characters. Put commas between tags.")
        raise SaveRefused(422, message % {"most": LONGEST_TAG}, field="tags")
    spellings = {folded(tag): tag for own in (tags[::-1], *rows.values()) for tag in own}
    return list(dict.fromkeys(spellings[folded(tag)] for tag in tags))


def tagged(rows: Rows, ids: Collection[str], tags: list[str]) -> Rows:
    rows = {id: list(dict.fromkeys([*own, *tags])) if id in ids else own for id, own in rows.items()}
    if any(len(own) > MOST_TAGS for own in rows.values()):
        raise SaveRefused(422, _("A row may have %(most)s tags.") % {"most": MOST_TAGS}, field="tags")
    return rows


def untagged(rows: Rows, ids: Collection[str], tags: list[str]) -> Rows:
    return {id: [tag for tag in own if id not in ids or tag not in tags] for id, own in rows.items()}


def without(rows: Rows, ids: Collection[str]) -> Rows:
    return {id: own for id, own in rows.items() if id not in ids}


def with_added(rows: Rows, ids: list[str], tags: list[str]) -> Rows:
    """All of them or none. Raises SaveRefused."""
    new = [id for id in dict.fromkeys(ids) if id not in rows]
    if len(rows) + len(new) > MOST_ROWS:
        message = _("A shelf holds %(most)s rows, and this would make %(count)s.")
        raise SaveRefused(422, message % {"most": MOST_ROWS, "count": len(rows) + len(new)}, field="links")
    here = Item.objects.filter(id__in=new, kind__in=(BUILD, COMPARISON), deleted=False)
    if absent := sorted(set(new) - set(here.values_list("id", flat=True))):
        message = _("These are not builds, comparisons or games on this server, or were deleted: %(ids)s.")
        raise SaveRefused(422, message % {"ids": ", ".join(absent[:10])}, field="links")
    return tagged(rows | {id: [] for id in new}, set(ids), tags)
