"""Who wins on the headline figure, in words."""

from calculator.compare.comparison import Comparison
from calculator.compare.rows import Cell
from calculator.display.numbers import number
from calculator.translating import gettext as _


def _margin(first: Cell, second: Cell, *, is_chance: bool) -> str:
    """In parts of the runner-up's figure. A share of a chance would be misread as points."""
    if is_chance or first.value is None or second.value is None or min(first.value, second.value) <= 0:
        return ""
    share = abs(first.value - second.value) / second.value * 100
    if share < 0.05:
        return ""
    if first.value > second.value:
        return _("%(share)s%% more") % {"share": number(share, 0 if share >= 10 else 1, trim=True)}
    # "100% less" would mean nothing at all.
    return _("%(share)s%% less") % {"share": number(share, 1, trim=True)} if share < 99.95 else ""


def verdict(comparison: Comparison) -> str:
    """Empty where fewer than two builds have the figure, or neither way is better."""
    ranking = comparison.ranking
    if len(ranking) < 2 or not (headline := comparison.figure_rows[0]).better:
        return ""
    first = ranking[0][1]
    leaders = [column.name for column, cell in ranking if cell.best]
    if not leaders:
        names = ", ".join(column.name for column, _cell in ranking)
        if len(ranking) < len(comparison.columns):
            return _("%(names)s are level at %(figure)s.") % {"names": names, "figure": first.text}
        return _("The builds are level at %(figure)s.") % {"figure": first.text}
    runner_up, second = ranking[len(leaders)]
    values = {
        "name": ", ".join(leaders),
        "figure": first.text,
        "other": runner_up.name,
        "second": second.text,
    }
    if len(leaders) > 1:
        return _("%(name)s share the lead with %(figure)s.") % values
    if first.text == second.text:
        return _("%(name)s leads %(other)s by less than the rounding: both show %(figure)s.") % values
    if margin := _margin(first, second, is_chance=headline.is_chance):
        return _("%(name)s leads with %(figure)s, %(margin)s than %(other)s.") % {**values, "margin": margin}
    return _("%(name)s leads with %(figure)s, against %(second)s for %(other)s.") % values
