"""The spread of one fight's damage, and the chance of a kill."""

from calculator.display.blocks import Block, Text
from calculator.display.charts import Chart
from calculator.display.numbers import number, numbers, percent
from calculator.games.dnd5e.results.charts import distribution_chart, kill_chart
from calculator.translating import gettext as _
from rules.dnd5e import Build, Damage, Result
from rules.dnd5e.evaluation import Detail


def details(build: Build) -> list[Detail]:
    """What `evaluate` must be asked for."""
    return ["damage"] if build.fights > 1 else ["damage", "kill_curve"]


def damage_chart(build: Build, result: Result, damage: Damage) -> Chart:
    return distribution_chart([(_("Chance of exactly this damage"), damage)], result.hp, build.fights > 1)


def of_a_day() -> Text:
    return Text(_("This is the day’s first fight, played with the later ones in mind."), "hint")


def distribution(build: Build, result: Result) -> list[Block]:
    if not (damage := result.damage):
        return []
    median, least, most = numbers((damage.median, damage.min, damage.max), 0)
    spread = {
        "mean": number(damage.mean),
        "sd": number(damage.sd),
        "median": median,
        "min": least,
        "max": most,
    }
    text = _(
        "From %(min)s to %(max)s. The mean is %(mean)s, the median %(median)s, the standard deviation %(sd)s."
    )
    first = [of_a_day()] if build.fights > 1 else []
    return [*first, damage_chart(build, result, damage), Text(text % spread, "hint")]


def kill_curve(build: Build, result: Result) -> tuple[float, ...] | None:
    """Within a day, the kills that go with the distribution."""
    return result.kill_by_round if build.fights > 1 else result.kill_curve or result.kill_by_round


def kills(build: Build, result: Result) -> list[Block]:
    if not (curve := kill_curve(build, result)):
        return []
    blocks: list[Block] = [of_a_day()] if build.fights > 1 else []
    blocks.append(kill_chart([(_("Chance the target is down"), curve)]))
    words = {"round": build.rounds, "chance": percent(curve[build.rounds - 1], 1)}
    blocks.append(Text(_("The chance of a kill by the end of round %(round)s is %(chance)s.") % words))
    if len(curve) > build.rounds:
        blocks.append(
            Text(_("The same round is fought again and again; uses per fight do not come back."), "hint")
        )
    return blocks
