"""Answers to the reverse questions."""

from collections.abc import Iterator

from calculator.display.blocks import Panel, Table
from calculator.display.numbers import number
from calculator.games.league17.words import STAT, STAT_NAMES
from calculator.translating import gettext as _
from rules.league17 import Battle, Result
from rules.league17.reverse import GeneMatch, LeastEv
from rules.league17.terms import MAX_EV, MAX_GENE, USUAL_MAX_GENE


def span(low: int, high: int) -> str:
    return number(low, 0) if low == high else f"{number(low, 0)}–{number(high, 0)}"


def _genes(match: GeneMatch) -> str:
    if match.genes:
        genes = span(match.genes[0], match.genes[-1])
        if match.genes[0] <= USUAL_MAX_GENE:
            return genes
        return _("%(genes)s, above the usual %(usual)s") % {"genes": genes, "usual": USUAL_MAX_GENE}
    values = {"below": match.below, "above": match.above, "gene": MAX_GENE}
    if match.below is None:
        return _("None: gene 0 already gives %(above)s") % values
    if match.above is None:
        return _("None: gene %(gene)s gives only %(below)s") % values
    return _("None: the stat jumps from %(below)s to %(above)s") % values


def _ev(least: LeastEv) -> str:
    return _("%(ev)s is not enough") % {"ev": MAX_EV} if least.ev is None else str(least.ev)


def outrun_sentence(battle: Battle, outrun: LeastEv) -> str:
    if outrun.ev is None:
        sentence = _("No speed EV outruns this opponent: %(most)s gives %(speed)s against %(goal)s.")
    elif outrun.ev:
        sentence = _(
            "Outrunning this opponent takes at least %(ev)s EV in speed: %(speed)s against %(goal)s."
        )
    else:
        sentence = _("It outruns this opponent with no speed EV at all: %(speed)s against %(goal)s.")
    if battle.priority != battle.opponent_priority:
        sentence += " " + _("Speed matters only at equal priority.")
    speed, goal = number(outrun.reached, trim=True), number(outrun.goal, trim=True)
    return sentence % {"ev": outrun.ev, "most": MAX_EV, "speed": speed, "goal": goal}


def question_panels(result: Result) -> Iterator[Panel]:
    if result.genes:
        title = _("Genes that give the stats you see")
        rows = [
            [STAT_NAMES[stat], number(match.seen, 0), _genes(match)] for stat, match in result.genes.items()
        ]
        yield Panel("genes", title, [Table(title, [STAT, _("You see"), _("Gene")], rows)])
    if result.least_ev:
        title = _("Least EV for the stats you want")
        rows = [
            [STAT_NAMES[stat], number(least.goal, 0), _ev(least), number(least.reached, 0)]
            for stat, least in result.least_ev.items()
        ]
        yield Panel(
            "least-ev", title, [Table(title, [STAT, _("You want"), _("Least EV"), _("It gives")], rows)]
        )
