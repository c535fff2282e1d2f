"""The slow panels, and which builds have them."""

from collections.abc import Mapping
from dataclasses import replace

from calculator.display.blocks import Block, Text, gains_table
from calculator.display.words import Words, word
from calculator.games.dnd5e.messages import MESSAGES
from calculator.games.dnd5e.results import armour, first_fight, guide, next_pick, worth
from calculator.games.dnd5e.results.panels import advice
from calculator.games.dnd5e.results.trials import panel_of_trials
from calculator.games.dnd5e.results.working import working
from calculator.games.dnd5e.words import DAMAGE_PER_ROUND
from calculator.system import Extra
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules import dnd5e
from rules.budget import Budget
from rules.dnd5e import Build, Result
from rules.dnd5e.analysis import tried_gains
from rules.dnd5e.trials import Trials

_GAINS: Mapping[str, Words] = {
    "to_hit": _("+1 to hit"),
    "save_dc": _("+1 to the save DC"),
    "damage": _("+1 damage"),
    "advantage": _("Advantage on every attack"),
    "crit_range": _("A crit range wider by one"),
    "extra_attack": _("One more attack"),
}
_TOO_LARGE = Text(_("This is left out: the day is too large."), "warning")


def _gains(build: Build, trials: Trials) -> list[Block]:
    if not (gains := tried_gains(build, trials)):
        none = Text(gettext("None of the usual changes can be worked out for this build."), "hint")
        return [] if trials.is_waiting else [none]
    table = gains_table(gains, _GAINS, DAMAGE_PER_ROUND)
    some = Text(gettext("A change that cannot be worked out for this build is left out."), "warning")
    return [table, some] if None in trials.tried.dprs else [table]


def _cautions(result: Result, *codes: str) -> list[Block]:
    return [Text(word(each, MESSAGES), "warning") for each in result.warnings if each.code in codes]


def _by_ac(build: Build, budget: Budget) -> list[Block]:
    result = dnd5e.evaluate(build, budget, ["by_ac"])
    if blocks := armour.blocks(result):
        return blocks
    return [
        Text(gettext("Nothing here rolls to hit, so the AC does not matter.")) if result.by_ac else _TOO_LARGE
    ]


def _first_fight(build: Build, budget: Budget) -> list[Block]:
    result = dnd5e.evaluate(build, budget, first_fight.details(build))
    blocks = first_fight.distribution(build, result)
    if kills := first_fight.kills(build, result):
        blocks += [Text(gettext("Chance of a kill by each round"), "heading"), *kills]
    elif blocks:
        blocks.append(Text(gettext("Give the target hit points to see the chance of a kill."), "hint"))
    cautions = _cautions(result, "estimated_damage", "estimated_kill_curve", "skipped_kill_curve")
    return [*cautions, *blocks] if blocks else [_TOO_LARGE]


def _advice(build: Build, budget: Budget) -> list[Block]:
    result = dnd5e.evaluate(build, budget, ["advice"])
    return [_TOO_LARGE] if "advice" in result.skipped else advice(result)


def _working(build: Build, budget: Budget) -> list[Block]:
    return working(build, dnd5e.evaluate(build, budget, []))


_SHEET = ("sheet",)
EXTRAS: Mapping[str, Extra[Build]] = {
    "play": Extra(_("Best play"), _advice, stands_in=True),
    "levels": Extra(_("Damage by level"), guide.blocks, ahead_of=_SHEET, refined=guide.refined),
    "next": Extra(_("What to take next"), next_pick.introduction, ahead_of=_SHEET, parts=next_pick.places),
    "worth": replace(
        panel_of_trials("worth", _("What each feature is worth"), worth.blocks), ahead_of=_SHEET
    ),
    "gains": panel_of_trials("gains", _("What gains most"), _gains),
    "by-ac": Extra(_("Damage by AC"), _by_ac, refined=armour.refined),
    "fight": Extra(_("Damage distribution and kill chances"), _first_fight),
    "working": Extra(_("How it is worked out"), _working),
}


def extras_for(build: Build) -> Mapping[str, Extra[Build]]:
    """A typed build has its working and its charts at once."""
    if build.character:
        return {**EXTRAS, "levels": replace(EXTRAS["levels"], open=True)}
    return {
        name: EXTRAS[name]
        for name in ("play", "worth", "gains", "levels")
        if name != "worth" or build.features
    }
