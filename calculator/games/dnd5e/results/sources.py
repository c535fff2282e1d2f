"""Where the damage comes from."""

from collections import defaultdict

from calculator.catalog.names.characters import label
from calculator.display.blocks import Table
from calculator.display.charts import STYLES
from calculator.display.numbers import MISSING, number, numbers, percents
from calculator.display.shares import Shares
from calculator.display.words import Words
from calculator.games.dnd5e.results.headline import NOTHING
from calculator.games.dnd5e.results.naming import part_name
from calculator.games.dnd5e.words import DAMAGE_PER_ROUND
from calculator.translating import gettext as _
from rules.dnd5e import Build, Result, Source

# A name, its damage a round and its uses.
Row = tuple[str, float, float | None]
# Less would read 0.00: a spell that the best play casts only after a long run of misses.
_SHOWS = 0.005


def _by_trait(sources: list[Source]) -> list[Row]:
    """A spell is one source, whatever the slot, and so is a weapon, whatever the action."""
    dealt: dict[str, float] = defaultdict(float)
    for source in sources:
        head = source.name.partition("/")[0] if source.kind == "step" else source.key
        dealt[label(head) if source.key else part_name(source)] += source.dpr
    rows: list[Row] = [(name, dpr, None) for name, dpr in dealt.items() if abs(dpr) >= _SHOWS]
    return sorted(rows, key=lambda row: -row[1])


def shares(build: Build, result: Result) -> Shares | None:
    sources = [source for source in result.sources or () if abs(source.dpr) > NOTHING]
    rows = _by_trait(sources) if build.character else [(part_name(s), s.dpr, s.uses) for s in sources]
    if len(rows) < 2 or result.dpr <= 0:
        return None
    if len(rows) > len(STYLES) + 1:
        rows.sort(key=lambda row: -row[1])
        rows[len(STYLES) :] = [(_("Everything else"), sum(row[1] for row in rows[len(STYLES) :]), None)]
    sizes = [dpr for _name, dpr, _uses in rows]
    head: list[Words] = [_("Source"), DAMAGE_PER_ROUND, _("Share of damage")]
    columns = [
        [name for name, _dpr, _uses in rows],
        numbers(sizes),
        percents([dpr / result.dpr if dpr >= 0 else None for dpr in sizes], 0),
    ]
    if not build.character:
        head.append(_("Uses in the day") if build.fights > 1 else _("Uses per fight"))
        columns.append([MISSING if uses is None else number(uses, trim=True) for _name, _dpr, uses in rows])
    return Shares(Table(_("Damage by source"), head, list(zip(*columns, strict=True))), sizes)
