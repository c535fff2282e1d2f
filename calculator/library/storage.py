"""`CRITLAB_STORAGE_MB`. What is stored is counted in one row, so that racing writes cannot pass the cap."""

from collections.abc import Iterable

from django.conf import settings
from django.db.models import F

from calculator.library.models import Revision, Usage
from calculator.library.refusals import SaveRefused
from calculator.translating import gettext as _

# About what a revision's other columns, its item and their indexes take.
ROW_BYTES = 400


def size_of(revisions: Iterable[Revision]) -> int:
    return sum(ROW_BYTES + len(f"{row.name}{row.notes}{row.inputs}".encode()) for row in revisions)


def _count(size: int, most: float | None) -> bool:
    # A database from before the count was kept is measured once.
    Usage.objects.get_or_create(pk=1, defaults={"size": lambda: size_of(Revision.objects.iterator())})
    within = {} if most is None else {"size__lte": most - size}
    return bool(Usage.objects.filter(pk=1, **within).update(size=F("size") + size))


def claim(size: int) -> None:
    """Call it in the write's transaction, before the revisions are stored. Raises SaveRefused."""
    if size and not _count(size, settings.CRITLAB_STORAGE_MB * 2**20 or None):
        message = _(
            "There is no room for this: the server stores up to %(megabytes)s MB. "
            "Ask whoever runs it to make room."
        )
        raise SaveRefused(507, message % {"megabytes": settings.CRITLAB_STORAGE_MB})


def release(size: int) -> None:
    """Call it before the revisions are erased."""
    _count(-size, None)
