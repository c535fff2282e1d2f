"""The panels that come with every answer. A character's slower ones are in `extras`."""

from collections.abc import Iterator

from calculator.display.blocks import Block, Panel
from calculator.display.charts import Chart
from calculator.games.dnd5e.advice import advice_blocks
from calculator.games.dnd5e.results import armour, day, first_fight
from calculator.games.dnd5e.results.naming import listed_name
from calculator.games.dnd5e.results.sheet import sheet_block
from calculator.games.dnd5e.results.sources import shares
from calculator.games.dnd5e.results.working import working
from calculator.translating import gettext as _
from rules.dnd5e import Build, Result

# In characters of markup. Longer advice is a slow panel, so that the answer to a keystroke stays small.
LONGEST_ADVICE = 3000


def advice(result: Result) -> list[Block]:
    has_options = any(each.kind == "option" for each in result.spent or ())
    return advice_blocks(result.advice, listed_name, has_options) if result.advice else []


def main_chart(build: Build, result: Result) -> Chart | None:
    through_the_day = day.own_day_chart(build, result) if build.fights > 1 else None
    chart = through_the_day or armour.ac_chart(result)
    return chart or (first_fight.damage_chart(build, result, result.damage) if result.damage else None)


def panels(build: Build, result: Result) -> Iterator[Panel]:
    if blocks := day.day_blocks(build, result):
        yield Panel("day", day.day_title([build]), blocks)
    if blocks := advice(result):
        is_long = sum(len(block.html) for block in blocks) > LONGEST_ADVICE
        yield Panel("play", _("Best play"), [] if is_long else blocks)
    elif "advice" in result.skipped:
        yield Panel("play", _("Best play"), [])
    if bar := shares(build, result):
        yield Panel("sources", _("Damage by source"), [bar])
    if build.character and result.sheet:
        yield Panel("sheet", _("Where the numbers come from"), [sheet_block(build.character, result.sheet)])
        return
    if blocks := armour.blocks(result):
        yield Panel("by-ac", _("Damage by AC"), blocks)
    yield Panel("working", _("How it is worked out"), working(build, result))
    if blocks := first_fight.distribution(build, result):
        yield Panel("distribution", _("Damage distribution"), blocks)
    if blocks := first_fight.kills(build, result):
        yield Panel("kill", _("Chance of a kill by each round"), blocks)
