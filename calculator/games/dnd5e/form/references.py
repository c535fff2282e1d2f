"""Which steps a trigger, a change or a named feature applies to.

A stored build refers to steps by name. In the form each step has an id and the tick boxes hold ids, so
that a step can be renamed, moved or left unnamed without losing what is tied to it.
"""

from collections.abc import Iterator
from itertools import count

from calculator.catalog.names.characters import label, name_of
from calculator.forms.fields import Choices, Hidden, Options
from calculator.forms.parts import Draft, Reading, Values
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.inputs import tidy

ID = "_id"
# Names are tidied, so none starts with a space and none can be taken for an id.
_ID_MARK = " "
# Leaves room, within a name's 80 characters, for the number that tells namesakes apart.
_LONGEST_STEM = 72


def _holders(root: Draft) -> list[Draft]:
    return [root, *root.get("features", []), *root.get("options", [])]


def all_steps(root: Draft) -> list[Draft]:
    return [step for holder in _holders(root) for step in holder.get("steps", [])]


def step_list_of(step: Draft, root: Draft) -> list[Draft]:
    lists: Iterator[list[Draft]] = (holder["steps"] for holder in _holders(root))
    return next(steps for steps in lists if any(step is each for each in steps))


def reactions(root: Draft) -> Iterator[Draft]:
    for holder in _holders(root):
        yield from holder.get("triggers", [])
        yield from holder.get("changes", [])


def _tick_lists(root: Draft) -> list[list[str]]:
    named = (feature["only_steps"] for feature in root.get("features", []))
    return [*(reaction["steps"] for reaction in reactions(root)), *named]


def title_of(part: Draft) -> str:
    """Its own name, or else that of what it was picked as, in the reader's language."""
    if typed := part.get("name") or part.get("label"):
        return tidy(typed)
    if key := part.get("weapon") or part.get("rule"):
        return str(name_of(key))
    return label(part["key"]) if part.get("key") else ""


def _name(step: Draft) -> str:
    return tidy(step.get("name", ""))


def step_labels(root: Draft) -> dict[str, str]:
    """What each step is called, by id."""
    labels = {}
    for holder in _holders(root):
        for number, step in enumerate(holder.get("steps", []), 1):
            title = title_of(step) or title_of(holder)
            labels[step.get(ID, "")] = title or gettext("Step") + f" {number}"
    return labels


def give_ids(root: Draft) -> None:
    """Give new steps their ids, and turn names in the tick boxes into ids."""
    steps = all_steps(root)
    taken = {step.get(ID) for step in steps}
    fresh = (candidate for number in count(1) if (candidate := f"{_ID_MARK}{number}") not in taken)
    namesakes: dict[str, list[str]] = {}
    for step in steps:
        step[ID] = step.get(ID) or next(fresh)
        namesakes.setdefault(_name(step).casefold(), []).append(step[ID])
    for ticks in _tick_lists(root):
        ticks[:] = dict.fromkeys(found for tick in ticks for found in namesakes.get(tick.casefold(), [tick]))


def forget_removed(root: Draft, labels_before: dict[str, str]) -> None:
    """Untick removed steps. A last tick stays, by name: with none, a trigger would spread to every attack."""
    gone = labels_before.keys() - step_labels(root).keys()
    for ticks in _tick_lists(root):
        ticks[:] = [tick for tick in ticks if tick not in gone] or [labels_before[tick] for tick in ticks]


def inherit(root: Draft, original: str, copy: str) -> None:
    """Whatever is tied to one step is tied to its copy too."""
    for ticks in _tick_lists(root):
        if original in ticks and copy not in ticks:
            ticks.append(copy)


def fresh_name(wanted: str, taken: set[str]) -> str:
    """Numbered, if `taken` has it in any letter case. It is taken from then on."""
    stem = wanted[:_LONGEST_STEM].strip()
    candidates = (stem if number == 1 else f"{stem} ({number})" for number in count(1))
    name = next(name for name in candidates if name.casefold() not in taken)
    taken.add(name.casefold())
    return name


def name_the_ticks(values: Values, labels: dict[str, str]) -> None:
    steps, tick_lists = all_steps(values), _tick_lists(values)
    ticked_by: dict[str, list[int]] = {step[ID]: [] for step in steps}
    for index, ticks in enumerate(tick_lists):
        for tick in ticked_by.keys() & ticks:
            ticked_by[tick].append(index)
    # Steps may share a name only while the same things are tied to them.
    taken = {_name(step).casefold() for step in steps}
    first: dict[str, list[int]] = {}
    for step in steps:
        ties = ticked_by[step[ID]]
        if first.setdefault(_name(step).casefold(), ties) != ties:
            step["name"] = fresh_name(labels[step[ID]], taken)
    names = labels | {step.pop(ID): _name(step) for step in steps}
    for ticks in tick_lists:
        ticks[:] = dict.fromkeys(names.get(tick, tick) for tick in ticks)


class StepId(Hidden):
    def __init__(self) -> None:
        super().__init__(ID)

    def read(self, draft: Draft, values: Values, path: str, value_path: str, reading: Reading) -> None:
        values[ID] = draft.get(ID, "")


class StepTicks(Choices):
    def __init__(self, name: str = "steps") -> None:
        super().__init__(name, _("Applies to"), _step_options, hint=_("With none ticked: every attack."))

    def write(self, values: Values, draft: Draft) -> None:
        draft[self.name] = list(values.get(self.name, ()))


def _step_options(root: Draft) -> Options:
    return list(step_labels(root).items())
