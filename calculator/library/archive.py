"""The library file: checking every part of one before anything is stored."""

import json
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field, ValidationError, ValidationInfo, field_validator

from calculator.display.words import word
from calculator.library.effort import Effort
from calculator.library.lineup import Lineup
from calculator.library.models import Revision
from calculator.library.naming import Naming
from calculator.library.references import references
from calculator.library.shelving import Shelving
from calculator.library.storage import size_of
from calculator.library.store import BUILD, ID, SHELF, format_of, known_system, new_revision
from calculator.live.calculation import REFUSED
from calculator.registry import SYSTEMS
from calculator.system import AnySystem
from calculator.translating import gettext as _
from rules.budget import OverBudget
from rules.errors import RuleError, refusals
from rules.inputs import Inputs, tidy

# The version of the file's layout. Each revision has its own `format` for its inputs.
LAYOUT = 1
MARK = "critlab_library"
LARGEST_FILE = 8 << 20
MOST_REVISIONS = 2000
# With every default filled in. The room above the file's size is for fields that later releases add.
MOST_STORED = 3 * LARGEST_FILE
# Bounds the memory that parsing takes, which for a file of empty objects is far more than its size.
MOST_VALUES = 600_000
MOST_FIELDS = 500
# Different ids that a file's comparisons and shelves hold. They are looked up in one query.
MOST_HELD = 20_000
MOST_PROBLEMS = 10
# What an item was to the library that exported it. A reader's came along inside something else.
OWNER, EDITOR, READER = "owner", "editor", "reader"
_HASH = "^[0-9a-f]{64}$"


class BadFile(Exception):
    def __init__(self, problems: list[str]) -> None:
        super().__init__(problems)
        self.problems = problems


class FiledRevision(Naming):
    revision: int
    saved_at: Annotated[
        AwareDatetime, Field(gt=datetime(2000, 1, 1, tzinfo=UTC), lt=datetime(9000, 1, 1, tzinfo=UTC))
    ]
    format: int
    inputs: dict[str, Any]


class FiledItem(Inputs):
    id: Annotated[str, Field(pattern=f"^{ID.pattern}$")]
    kind: Literal["build", "comparison", "shelf"]
    system: str
    deleted: bool = False
    role: Literal["owner", "editor", "reader"] = "owner"
    claim: Annotated[str, Field(pattern=_HASH)] = ""
    seal: Annotated[str, Field(pattern=_HASH)] = ""
    revisions: Annotated[list[FiledRevision], Field(min_length=1, fail_fast=True)]

    @field_validator("system")
    @classmethod
    def _of_its_kind(cls, slug: str, known: ValidationInfo) -> str:
        return "" if known.data.get("kind") == SHELF else known_system(slug)


@dataclass
class Incoming:
    """An item of a file, checked. Its revisions are rows to store, in today's format."""

    filed: FiledItem
    revisions: list[Revision] = field(default_factory=list)
    # For each id that it holds, the highest revision that it pins, or 0.
    holds: dict[str, int] = field(default_factory=dict)

    def add(self, filed: FiledRevision) -> Revision:
        row = new_revision(self.filed.id, filed.revision, filed, filed.inputs, filed.format)
        row.saved_at = filed.saved_at
        self.revisions.append(row)
        for id, pin in references(self.filed.kind, filed.inputs):
            self.holds[id] = max(self.holds.get(id, 0), pin or 0)
        return row


def values_in(content: bytes) -> int:
    """At most this many, counted without parsing."""
    return sum(map(content.count, (b",", b"[", b"{")))


def _too_large() -> BadFile:
    message = _(
        "One file may hold %(megabytes)s MB and %(revisions)s revisions, fewer if they are very large. "
        "Export it again: Export all in My builds offers a large library in parts."
    )
    return BadFile([message % {"megabytes": LARGEST_FILE >> 20, "revisions": MOST_REVISIONS}])


def _few_fields(fields: dict[str, Any]) -> dict[str, Any]:
    if len(fields) > MOST_FIELDS:
        raise ValueError("No object in a library has so many fields.")
    return fields


def _raw_items(content: bytes) -> list[Any]:
    if len(content) > LARGEST_FILE or values_in(content) > MOST_VALUES:
        raise _too_large()
    try:
        whole = json.loads(content, object_hook=_few_fields)
    except json.JSONDecodeError as error:
        message = _(
            "This is not valid JSON: see line %(line)s, column %(column)s. It may have been cut short."
        )
        raise BadFile([message % {"line": error.lineno, "column": error.colno}]) from error
    except UnicodeDecodeError as error:
        raise BadFile([_("This is not text in UTF-8. Use the file as it was exported.")]) from error
    except (ValueError, RecursionError):
        whole = None
    if not isinstance(whole, dict) or MARK not in whole or not isinstance(whole.get("items"), list):
        raise BadFile([_("This is not a Critlab library. Choose a file made by Export in My builds.")])
    if whole[MARK] not in (LAYOUT, str(LAYOUT)):
        raise BadFile([word(RuleError("unknown_format", version=str(whole[MARK])[:10]), {})])
    items: list[Any] = whole["items"]
    if sum(len(_revisions_of(item)) or 1 for item in items) > MOST_REVISIONS:
        raise _too_large()
    return items


def _revisions_of(raw: Any) -> list[Any]:
    revisions = raw.get("revisions") if isinstance(raw, dict) else None
    return revisions if isinstance(revisions, list) else []


def _checked_lineup(system: AnySystem, data: dict[str, Any], format: int) -> dict[str, Any]:
    lineup = Lineup.model_validate(data)
    if lineup.baseline >= (places := len(lineup.entries)) and places:
        raise RuleError("out_of_range", "baseline", low=0, high=places - 1)
    return lineup.restored(system, format).model_dump(mode="json")


def _content(item: FiledItem, revision: FiledRevision) -> dict[str, Any]:
    if item.kind == SHELF:
        return Shelving.model_validate(revision.inputs).model_dump(mode="json")
    system = SYSTEMS[item.system]
    if item.kind == BUILD:
        return system.dump(system.restore(revision.inputs, revision.format))
    return _checked_lineup(system, revision.inputs, revision.format)


def _current(item: FiledItem, index: int) -> FiledRevision:
    """A revision with its inputs checked and in today's format."""
    revision, format, path = item.revisions[index], format_of(item.system), f"revisions.{index}"
    if revision.revision != index + 1:
        raise RuleError("out_of_order", f"{path}.revision", expected=index + 1)
    if not 1 <= revision.format <= format:
        raise RuleError("unknown_format", f"{path}.format", version=str(revision.format)[:10])
    try:
        return revision.model_copy(update={"inputs": _content(item, revision), "format": format})
    except REFUSED as error:
        raise refusals(error)[0].under(f"{path}.inputs") from error


def _problem(number: int, raw: Any, refusal: RuleError) -> str:
    messages = {
        "out_of_order": _("Revisions must count up from 1, so this should be %(expected)s."),
        "repeated_id": _("An earlier entry has the same id."),
        "string_pattern_mismatch": _("This is not an id that Critlab gives out."),
    }
    system = SYSTEMS.get(str(raw.get("system"))) if isinstance(raw, dict) else None
    if refusal.field.endswith("saved_at") and refusal.code != "missing":
        reason = _("Give a date and time with its zone, such as 2026-01-31T18:00:00Z.")
    else:
        reason = word(refusal, {**(system.messages if system else {}), **messages})
    place = _("Entry %(number)s") % {"number": number}
    latest = _revisions_of(raw)[-1:]
    if latest and isinstance(latest[0], dict) and isinstance(name := latest[0].get("name"), str):
        place += f" ({name[:80]})"
    return tidy(f"{place}{', ' if refusal.field else ''}{refusal.field[:200]}: {reason[:400]}")


def read(content: bytes) -> list[Incoming]:
    """Raises BadFile, naming the first fault of each entry at fault."""
    items: dict[str, Incoming] = {}
    problems: list[str] = []
    effort, stored = Effort(), 0
    for number, raw in enumerate(_raw_items(content), start=1):
        try:
            item = FiledItem.model_validate(raw)
            if item.id in items:
                raise RuleError("repeated_id", "id")
            for revision in item.revisions:
                effort.before_checking(revision.inputs)
            incoming = Incoming(item)
            for index in range(len(item.revisions)):
                stored += size_of([incoming.add(_current(item, index))])
                if stored > MOST_STORED:
                    raise _too_large()
            items[item.id] = incoming
        except OverBudget as error:
            raise _too_large() from error
        except (ValidationError, RuleError) as error:
            problems.append(_problem(number, raw, refusals(error)[0]))
            if len(problems) == MOST_PROBLEMS:
                break
    if problems:
        raise BadFile(problems)
    if len({id for incoming in items.values() for id in incoming.holds}) > MOST_HELD:
        raise _too_large()
    return list(items.values())
