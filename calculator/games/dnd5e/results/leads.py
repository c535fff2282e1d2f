"""Who is ahead where, in words."""

from collections.abc import Sequence
from itertools import groupby

from calculator.display.numbers import number
from calculator.games.dnd5e.advice import ac_ranges
from calculator.games.dnd5e.results.charts import Curve
from calculator.translating import gettext as _

Leads = dict[tuple[str, ...], list[tuple[int, int]]]


def _leads(curves: Sequence[Curve]) -> Leads:
    """The stretches of x, from 1, in which these builds are ahead. Nobody leads where a figure is missing.

    Builds whose figures read the same are level.
    """

    def leaders(x: int) -> tuple[str, ...]:
        known = [
            (str(name), value) for name, curve in curves for value in curve[x - 1 : x] if value is not None
        ]
        if len(known) < len(curves):
            return ()
        best = number(max(value for _name, value in known))
        return tuple(name for name, value in known if number(value) == best)

    leads: Leads = {}
    for names, group in groupby(range(1, len(curves[0][1]) + 1), leaders):
        run = list(group)
        leads.setdefault(names, []).append((run[0], run[-1]))
    return leads


def _told(text: tuple[str, str], names: tuple[str, ...], runs: Sequence[tuple[int, int]]) -> str:
    """`text` is the sentence for one leader and that for several."""
    return text[len(names) > 1] % {"name": ", ".join(names), "ranges": ac_ranges(runs)}


def leads_by_ac(curves: Sequence[Curve]) -> list[str]:
    leads = _leads(curves)
    if len(leads) == 1:
        text = _("%(name)s leads at every AC."), _("%(name)s are level at every AC.")
    else:
        text = _("%(name)s leads at AC %(ranges)s."), _("%(name)s are level at AC %(ranges)s.")
    return [_told(text, names, runs) for names, runs in leads.items() if names]


def leads_by_level(curves: Sequence[Curve]) -> list[str]:
    leads = _leads(curves)

    def text(runs: Sequence[tuple[int, int]]) -> tuple[str, str]:
        if len(leads) == 1:
            return _("%(name)s leads at every level."), _("%(name)s tie at every level.")
        if runs[0][0] == runs[-1][1]:
            return _("%(name)s leads at level %(ranges)s."), _("%(name)s tie at level %(ranges)s.")
        return _("%(name)s leads at levels %(ranges)s."), _("%(name)s tie at levels %(ranges)s.")

    return [_told(text(runs), names, runs) for names, runs in leads.items() if names]
