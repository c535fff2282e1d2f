"""A character's lists, in which each row is one line that opens."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from calculator.display.words import Words
from calculator.forms.drawers import OPEN, Drawer
from calculator.forms.groups import Group, Rows, Section
from calculator.forms.parts import Bound, Draft, Entry, Part, join
from calculator.games.dnd5e.form.cards import setting
from calculator.translating import gettext


class Lines(Rows):
    """`title` names a row, and says what the fields in `titled` hold. Those in `beside` stay in sight."""

    template = "dnd5e/form.html#lines"
    # The last part of the path at which `System.field_notes` has words for a row.
    noted = ""

    def __init__(
        self,
        name: str,
        noun: Words,
        title: Callable[[Draft], str],
        fields: Sequence[Part],
        *,
        titled: tuple[str, ...],
        beside: Sequence[Part] = (),
        **settings: Any,
    ) -> None:
        self.title = title
        self.titled = titled
        self._untitled = Section("", "", [each for each in (*fields, *beside) if each.name not in titled])
        drawer = Drawer("edit", title, fields, says=lambda row: " · ".join(self.summary(row)))
        super().__init__(name, noun, Group("", [drawer, *beside]), **settings)

    def settings(self, row: Draft) -> list[str]:
        entries = self._untitled.describe(row, "", "", {})
        return [setting(entry) for entry in entries if entry.key.partition(".")[0] not in self.titled]

    def summary(self, row: Draft) -> list[str]:
        return self.settings(row)

    def title_of(self, row: Bound, number: int) -> Words:
        """Its drawer's."""
        return str(row.children[0].context["title"])

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        rows = bound.scope[self.name]
        known = len(rows)
        super().act(bound, verb, argument)
        if len(rows) > known:
            rows[-1]["_edit"] = OPEN

    def heading(self, row: Draft) -> str:
        """What a row is listed under among the inputs, and matched by across builds."""
        return str(self.noun)

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        seen: Counter[str] = Counter()
        for row in draft.get(self.name, []):
            heading, title = self.heading(row), self.title(row)
            seen[heading] += 1
            text = "; ".join([title] * (title != heading) + self.settings(row)) or gettext("yes")
            yield Entry(f"{join(path, self.name)}.{heading}.{seen[heading]}", heading, text)
