"""Lineage 2 as the site sees it."""

from collections.abc import Mapping, Sequence
from typing import cast

from calculator.display.blocks import Figure, Panel
from calculator.display.charts import Chart
from calculator.display.numbers import plain
from calculator.display.words import Words
from calculator.games.lineage2 import names
from calculator.games.lineage2.form import FORM, SHARED_FORM
from calculator.games.lineage2.messages import REFUSALS, warnings_in_words
from calculator.games.lineage2.panels import build_panels, comparison_panels, evasion_chart, gains_blocks
from calculator.games.lineage2.presets import EXAMPLES, OPENING
from calculator.system import Contender, Extra, System
from calculator.translating import gettext_lazy as _
from rules.budget import Budget
from rules.lineage2 import Build, Result, Target, evaluate


class Lineage2(System[Build, Result]):
    slug = "lineage2"
    title = "Lineage 2"
    tagline = _("Crit chance, crit damage, blows and damage per second in Interlude.")
    model = Build
    result = Result
    form = FORM
    shared_form = SHARED_FORM
    messages = REFUSALS
    extras = {"gains": Extra(_("What gains most"), gains_blocks, open=True)}
    template = "lineage2/page.html"

    def example(self) -> Build:
        return OPENING

    def examples(self) -> Mapping[str, tuple[Words, Build]]:
        return EXAMPLES

    def who(self, inputs: Build) -> str:
        level = _("level %s") % inputs.level
        return f"{names.WEAPONS[inputs.weapon]} · {level} · {names.P_ATK} {plain(inputs.p_atk)}"

    def level(self, inputs: Build) -> int:
        return inputs.level

    def conditions(self, inputs: Build) -> Sequence[str]:
        target = inputs.target
        receptivity = {"chance": plain(target.rate_receptivity), "damage": plain(target.damage_receptivity)}
        is_usual = target.rate_receptivity == target.damage_receptivity == Target().rate_receptivity
        return [
            f"{names.P_DEF} {plain(target.p_def)}",
            _("evasion %s") % target.evasion,
            *([] if is_usual else [_("receptivity to crits %(chance)s%% and %(damage)s%%") % receptivity]),
            str(names.FROM[inputs.position]),
            f"{names.SERVER}: {names.SERVERS[inputs.server]}",
        ]

    def evaluate(self, inputs: Build, budget: Budget) -> Result:
        return evaluate(inputs, budget)

    def figures(self, inputs: Build, result: Result) -> Sequence[Figure]:
        figures = [
            Figure("dps", names.DPS, result.dps, 1),
            Figure("crit_chance", names.CRIT_CHANCE, result.crit_chance, is_chance=True),
            Figure("normal_hit", names.NORMAL_HIT, result.normal_hit, 0),
            Figure("crit_hit", names.CRIT_HIT, result.crit_hit, 0),
            Figure("hit_chance", names.HIT_CHANCE, result.hit_chance, is_chance=True),
            Figure("attack_speed", names.SPEED, result.attack_speed, 0),
        ]
        if skill := result.skill:
            figures.append(Figure("skill_damage", names.SKILL_DAMAGE, skill.damage, 0))
            if skill.land_chance is not None:
                figures.append(Figure("land_chance", names.LANDS, skill.land_chance, is_chance=True))
            if skill.crit_damage != skill.damage:
                figures.append(
                    Figure("skill_crit", names.SKILL_CRIT_CHANCE, skill.crit_chance, is_chance=True)
                )
            figures.append(Figure("skill_average", names.SKILL_AVERAGE, skill.average, 1))
        return figures

    def notes(self, inputs: Build, result: Result) -> Sequence[str]:
        skill = result.skill
        if skill and skill.crit_chance and skill.damage and skill.crit_damage == skill.damage:
            return [str(_("On an additive server a skill crit adds nothing to a blow."))]
        return []

    def warnings(self, result: object) -> list[str]:
        return warnings_in_words(cast(Result, result).warnings)

    def panels(self, inputs: Build, result: Result) -> Sequence[Panel]:
        return build_panels(inputs, result)

    def chart(self, inputs: Build, result: Result) -> Chart:
        return evasion_chart([(names.DPS, result)], inputs.target.evasion)

    def compare_panels(
        self, contenders: Sequence[Contender[Build, Result]], budget: Budget
    ) -> Sequence[Panel]:
        return comparison_panels(contenders)
