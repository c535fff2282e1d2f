"""Saving a change: nothing if it changes nothing, and joined with what others saved meanwhile."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from calculator.forms.parts import Reading
from calculator.library import store
from calculator.library.changes import Change, changes
from calculator.library.merge import Choice, merge
from calculator.library.naming import Naming
from calculator.library.refusals import SaveRefused
from calculator.library.store import BUILD, COMPARISON, Saved
from calculator.live.calculation import REFUSED
from calculator.translating import gettext as _

# Past this many, one question covers them all.
MOST_QUESTIONS = 12
# In place of a path: every value that both changed; one whole version or the other.
EVERY, WHOLE = "every", "whole"


@dataclass(frozen=True)
class Question:
    """Something that both changed. In each change, `before` is theirs and `after` is mine."""

    path: str
    changes: list[Change]


class Overlap(SaveRefused):
    def __init__(self, latest: Saved, message: str, questions: list[Question]) -> None:
        super().__init__(409, message)
        self.latest = latest.revision
        self.questions = questions


def changed(saved: Saved, naming: Naming, data: dict[str, Any]) -> Saved:
    """`saved` as a save would leave it. `data` is in today's format."""
    return replace(
        saved,
        name=naming.name,
        notes=naming.notes,
        author=naming.author,
        data=data,
        format=store.format_of(saved.game),
    )


def as_on_its_page(saved: Saved) -> Saved:
    """A form may spell a value otherwise than the API did, and that is nobody's change."""
    if saved.kind == BUILD:
        system, draft = saved.system, saved.system.form.draft(saved.content)
        with suppress(*REFUSED):
            inputs = system.validate(system.form.values(draft, reading := Reading(draft)))
            if not reading.errors:
                return changed(saved, saved.naming, system.dump(inputs))
    return saved


def shows_as_saved(saved: Saved, inputs: Any) -> bool:
    """Whether a build's page, its editor's or a visitor's, holds no change."""

    def fits(version: Saved) -> bool:
        return inputs in (version.inputs, saved.system.for_visitor(version.inputs, saved.id, saved.revision))

    return fits(saved) or fits(as_on_its_page(saved))


def is_same(one: Saved, other: Saved) -> bool:
    # As text, since the order of a build's variables counts.
    return one.naming == other.naming and json.dumps(one.content) == json.dumps(other.content)


def save_over(latest: Saved, new: Saved) -> Saved:
    return (
        latest if is_same(latest, new) else store.revise(latest.id, latest.revision, new.naming, new.content)
    )


def _baseline(saved: Saved, base: Saved) -> str:
    """By what it is, since its position moves. One that only stands in for a removed one was not chosen."""
    marks, at = [_mark(place) for place in saved.content["entries"]], saved.content["baseline"]
    if saved is not base and at == 0 and (before := _baseline(base, base)) not in marks:
        return before
    return marks[at] if at < len(marks) else ""


def _document(saved: Saved, base: Saved) -> dict[str, Any]:
    baseline = {"baseline": _baseline(saved, base)} if saved.kind == COMPARISON else {}
    return {"naming": saved.naming.model_dump(), "content": saved.content | baseline}


def _mark(place: dict[str, Any]) -> str:
    return place["build"] or json.dumps(place["inputs"])


def _version(like: Saved, document: dict[str, Any], hint: int) -> Saved:
    content = document["content"]
    if like.kind == COMPARISON:
        fitting = [at for at, place in enumerate(content["entries"]) if _mark(place) == content["baseline"]]
        content = content | {"baseline": min(fitting, key=lambda at: abs(at - hint), default=0)}
    return changed(like, Naming.model_construct(**document["naming"]), content)


def _is_sound(version: Saved) -> bool:
    try:
        return bool(version.content)
    except REFUSED:
        return False


def merged(base: Saved, mine: Saved, theirs: Saved, answers: Mapping[str, bool]) -> Saved:
    """Both changes to `base`. `answers` says by path whether mine stands. Raises Overlap for the rest."""
    if base.revision == theirs.revision:
        return mine
    if WHOLE in answers:
        return mine if answers[WHOLE] else theirs
    documents = [_document(side, base) for side in (base, mine, theirs)]
    contested: list[str] = []

    def joined(keeps_mine: Choice) -> Saved:
        document = merge(documents[0], documents[1], documents[2], keeps_mine)
        return _version(theirs, document, mine.content.get("baseline", 0))

    def answered(path: str) -> bool:
        contested.append(path)
        return answers.get(path, answers.get(EVERY, True))

    result = joined(answered)
    if EVERY in answers or all(path in answers for path in contested):
        if _is_sound(result):
            return result
    else:
        pairs = {EVERY: (joined(lambda _path: False), result)}
        if len(contested) <= MOST_QUESTIONS:
            ours = joined(lambda _path: True)
            pairs = {path: (joined(path.__ne__), ours) for path in contested}
        if all(_is_sound(version) for pair in pairs.values() for version in pair):
            message = _("Someone else has changed the same thing. Choose which to keep; the rest is joined.")
            raise Overlap(theirs, message, [_question(path, *pair) for path, pair in pairs.items()])
    message = _("Your changes and those saved meanwhile do not fit together. Choose which to keep.")
    raise Overlap(theirs, message, [_question(WHOLE, theirs, mine)])


def _question(path: str, theirs: Saved, mine: Saved) -> Question:
    [found] = changes([theirs, mine])
    return Question(path, found)
