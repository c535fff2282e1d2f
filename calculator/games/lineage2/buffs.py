"""Tick boxes for buffs and rings, which remember the order they were ticked in."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from django.http import QueryDict

from calculator.display.numbers import plain, signed
from calculator.display.words import Words
from calculator.forms.fields import Choices
from calculator.forms.parts import Binding, Bound, Draft, Entry, join
from calculator.games.lineage2.names import FROM, TITLES
from calculator.translating import gettext_lazy as _
from rules.lineage2.bonuses import replaced
from rules.lineage2.tables import BUFFS, Effect

_SHELVES: Mapping[str | None, Words] = {
    "focus": _("Crit rate: one counts"),
    "whisper": _("Crit power: one counts"),
    "prophecy": _("Prophecies: one counts"),
    "dagger": _("Dagger stances: one counts"),
    None: _("These stack with everything"),
    "rings": _("Epic rings"),
}
_STATS: Mapping[str, Words] = {
    "rate_percent": _("rate %(amounts)s"),
    "power_percent": _("power %(amounts)s"),
    "power_flat": _("flat power %(amounts)s"),
    "accuracy": _("accuracy %(amounts)s"),
    "haste": _("speed %(amounts)s"),
    "blow_multiplier": _("blow chance %(amounts)s"),
}


def _shelf(name: str) -> str | None:
    return "rings" if name.startswith("ring_") else BUFFS[name].group


def _amount(effect: Effect) -> str:
    if effect.stat in ("haste", "blow_multiplier"):
        return f"×{plain(effect.amount)}"
    text = signed(effect.amount, trim=True) + ("%" if effect.stat.endswith("percent") else "")
    return f"{text} {FROM[effect.position]}" if effect.position else text


def effects_in_words(name: str) -> str:
    buff = BUFFS[name]
    parts = [
        str(_STATS[stat]) % {"amounts": ", ".join(map(_amount, effects))}
        for stat, effects in groupby(buff.effects, lambda effect: effect.stat)
    ]
    if any(effect.halved_for_blows for effect in buff.effects):
        parts.append(str(_("blows get half the power")))
    if buff.weapon == "bow":
        parts.append(str(_("bows only")))
    return "; ".join(parts)


class Buffs(Choices):
    """`_order` lists earlier ticks, oldest first; a script keeps it current between page loads."""

    template = "lineage2/buffs.html#buffs"

    def __init__(self, name: str, label: Words) -> None:
        super().__init__(name, label, [(buff, TITLES[buff]) for buff in BUFFS])

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        here = join(path, self.name)
        order = {name: at for at, name in enumerate(str(post.get(f"{here}._order", "")).split())}
        draft[self.name] = sorted(post.getlist(here), key=lambda name: order.get(name, len(order)))

    def describe(self, draft: Draft, path: str, prefix: str, root: Draft) -> Iterator[Entry]:
        """An entry each, so that a comparison shows just the buffs that differ."""
        # A draft is unchecked, and is described even while it has errors.
        chosen = [name for name in self.chosen(draft) if name in BUFFS]
        dropped = replaced(tuple(chosen))
        for name in sorted(chosen, key=list(BUFFS).index):
            text = _("dropped") if name in dropped else _("yes")
            yield Entry(join(join(path, self.name), name), prefix + TITLES[name], str(text))

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        chosen = self.chosen(draft)
        shelves = [
            (
                title,
                [
                    (name, TITLES[name], effects_in_words(name), name in chosen)
                    for name in BUFFS
                    if _shelf(name) == shelf
                ],
            )
            for shelf, title in _SHELVES.items()
        ]
        context = {"shelves": shelves, "order": " ".join(chosen)}
        return Bound(self, join(path, self.name), draft, binding, context=context)
