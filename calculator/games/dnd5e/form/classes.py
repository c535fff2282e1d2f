"""Who the character is: the edition, the classes and the level."""

from collections.abc import Iterator

from calculator.catalog.names.characters import name_of
from calculator.forms.fields import Hidden, Text, Whole
from calculator.forms.groups import Group, OneOf, Rows
from calculator.forms.parts import Binding, Bound, Draft, Entry, join
from calculator.forms.readouts import Readout
from calculator.games.dnd5e.form.fields import DefaultedWhole, Keyed, Select
from calculator.games.dnd5e.form.outline import HIGHEST_LEVEL, as_level, book_of, level_in
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.dnd5e.character.book import OTHER

RULES = Select("rules", _("Rules"), {"2014": "2014", "2024": "2024"}, quiet="", redraws=True, width="narrow")


class LevelSlider(Whole):
    template = "dnd5e/form.html#level"

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        bound = super().bind(draft, path, binding)
        bound.context["level"] = level_in(draft)
        return bound


def _levels_before(rows: list[Draft]) -> int:
    return sum(as_level(row["levels"], HIGHEST_LEVEL) for row in rows[:-1])


def _the_rest(row: Draft, root: Draft) -> str:
    before = _levels_before(root["character"]["classes"])
    if (levels := level_in(root) - before) > 0:
        return gettext("the rest: %(count)s") % {"count": levels}
    return gettext("from level %(level)s") % {"level": before + 1}


class _Levels(Select):
    """The last class goes on to level 20, whatever its own number."""

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        rows = binding.root["character"]["classes"]
        if draft is not rows[-1]:
            return super().bind(draft, path, binding)
        bound = _HIDDEN_LEVELS.bind(draft, path, binding)
        if len(rows) > 1:
            rest = Readout("rest", self.label or "", _the_rest).bind(draft, path, binding)
            bound = Bound(_BOTH, f"{bound.path}._", draft, binding, [bound, rest])
        return bound


_HIDDEN_LEVELS = Hidden("levels")
_BOTH = OneOf(str)
_CLASS = Group(
    "",
    [
        Keyed("class", _("Class"), lambda bound: book_of(bound.binding.root).classes, redraws=True),
        _Levels(
            "levels",
            _("Class levels"),
            {level: str(level) for level in range(1, HIGHEST_LEVEL + 1)},
            quiet=str(HIGHEST_LEVEL),
            redraws=True,
            width="narrow",
        ),
        Keyed(
            "subclass",
            _("Subclass"),
            lambda bound: book_of(bound.binding.root).subclasses.get(bound.scope["class"], ()),
            none=_("None, or another"),
            redraws=True,
        ),
        OneOf(
            lambda row: "other" if row.get("class") == OTHER.key else "known",
            other=[
                Text("name", _("Name of the class")),
                DefaultedWhole("hit_die", _("Hit die, sides"), "8"),
                Whole("extra_attack_at", _("Extra Attack at level"), placeholder=_("never")),
            ],
            known=[Hidden("name"), Hidden("hit_die"), Hidden("extra_attack_at")],
        ),
    ],
)


class Classes(Rows):
    template = "dnd5e/form.html#classes"

    def __init__(self) -> None:
        super().__init__("classes", _("Class"), _CLASS, limit=20, adds=[])

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        """A new class begins at the next level, and the level moves on to it. The only class stays."""
        rows, root = bound.scope[self.name], bound.binding.root
        if verb == "add" and len(rows) < self.limit:
            level = min(level_in(root), HIGHEST_LEVEL - 1)
            rows[-1]["levels"] = str(max(1, level - _levels_before(rows)))
            taken = [row["class"] for row in rows]
            rows.append(_CLASS.draft({"class": "rogue" if "fighter" in taken else "fighter"}))
            root["level"] = str(level + 1)
        elif len(rows) > 1:
            super().act(bound, verb, argument)

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        def in_words(row: Draft) -> str:
            levels = "" if row is draft[self.name][-1] else f" {row['levels']}"
            subclass = f" ({name_of(row['subclass'])})" if row["subclass"] else ""
            return f"{row['name'] or name_of(row['class'])}{levels}{subclass}"

        yield Entry(join(path, self.name), str(self.noun), " / ".join(map(in_words, draft[self.name])))
        for index, row in enumerate(draft[self.name]):
            if row["class"] == OTHER.key:
                entries = _CLASS.body.describe(row, join(join(path, self.name), index), "", root)
                yield from (entry for entry in entries if entry.key.endswith(("hit_die", "extra_attack_at")))
