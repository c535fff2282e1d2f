"""What comes with every answer."""

import re
from dataclasses import replace

import pytest
from django.utils import translation

from calculator import catalog
from calculator.catalog.names.characters import NAMES
from calculator.display.blocks import html_of
from calculator.display.charts import Chart
from calculator.games.dnd5e import SYSTEM
from calculator.games.dnd5e.results.working import working
from calculator.live.extras import with_extras
from calculator.live.share import token_of
from rules.budget import Budget
from rules.dnd5e import Build
from rules.dnd5e.character.defaults import default_character
from rules.errors import Notice
from tests.calculator.games.dnd5e.results.heroes import (
    drawn,
    extra,
    hero,
    lines,
    results,
    rows,
    sure,
    typed,
)
from tests.pages import figure, soup, type_in

pytestmark = pytest.mark.django_db
TYPICAL = {
    "ac": "@typical_ac",
    "saves": dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), "@typical_save"),
}
WIZARD = {"classes": [{"class": "wizard"}], "abilities": {"int": 18}, "weapons": [], "spells": ["fire-bolt"]}


@pytest.mark.parametrize(
    ("build", "who"),
    [
        (hero(), "Fighter 2 · +5 · 1d8+3"),
        (hero(WIZARD, level=5), "Wizard 5 · +7 · DC 15"),
        (
            hero({"classes": [{"class": "fighter", "levels": 1}, {"class": "rogue"}]}, level=5),
            "Fighter 1 / Rogue 4 · +6 · 1d8+3",
        ),
        (hero({"classes": [{"class": "other", "name": "Artificer"}]}), "Artificer 2 · +5 · 1d8+3"),
        (typed({"bonus": "@prof+4", "damage": "(@sneak)d6+4", "count": 2}, level=5), "+7 · 3d6+4 ×2"),
        (typed({"name": "Blast", "kind": "save", "dc": "8+@prof", "damage": "8d6"}), "Blast · DC 10 · 8d6"),
    ],
)
def test_a_build_says_who_it_is_in_numbers(build, who):
    assert SYSTEM.who(build) == who


def test_conditions_are_stated_even_at_their_defaults():
    assert SYSTEM.conditions(typed(sure(1))) == ["AC 15", "saves +0", "1 round", "classic counting"]
    assert SYSTEM.conditions(hero({"enemies": 3}, level=9, target=TYPICAL, counting="table")) == [
        "2014 rules",
        "AC 16",
        "saves typical of level 9",
        "3 enemies in an area",
        "2 fights of 2 rounds, a short rest after fight 1",
        "table counting",
    ]


def test_a_target_of_ones_own_is_described():
    target = {"hp": "@level*10", "saves": {"dex": -1}, "resistances": ["fire"], "legendary_resistance": 2}
    assert SYSTEM.conditions(typed(sure(1), level=3, target=target))[1:5] == [
        "30 HP",
        "saves Dex −1",
        "resistance: fire",
        "Legendary Resistance ×2",
    ]


def test_a_monster_is_named_in_the_readers_language_with_what_is_left_out_of_it(client):
    build = hero(target=catalog.monster("rakshasa").target().model_dump(mode="json"))
    assert "Ракшас" in results(client, build, "ru").select_one(".conditions").text
    page = results(client, build)
    assert "Rakshasa · AC 16 · 110 HP" in page.select_one(".conditions").text
    assert "Limited Magic Immunity is not counted" in page.select_one(".note").text


def test_the_days_average_stands_beside_the_first_round_at_will_and_the_baseline(client):
    page = results(client, hero())
    # Six actions in four rounds. The warlock has +5 for 1d10+1d6+3: 55% × 12 + 5% × 9 = 7.05.
    assert [figure(page, key) for key in ("dpr", "nova", "at_will", "baseline")] == [
        "6.53",
        "8.70",
        "4.35",
        "93%",
    ]
    assert "At level 2 it deals 7.05 a round against AC 15." in page.text
    assert page.select_one(".conditions").text.startswith("level 2 · 2014 rules · AC 15")


def test_the_day_chart_marks_the_rest_and_what_is_spent_when(client):
    panel = results(client, hero(fights=3, short_rests_after=[2, 3])).select_one("#panel-day")
    table = rows(panel)
    assert [table[f"{fight}, round 1"][::2] for fight in (1, 2, 3)] == [
        ["8.70", "1.00"],
        ["4.35", "0.00"],
        ["8.70", "1.00"],
    ]
    # Six bars with 0.6 of a bar's place to spare at each side; the rest comes after the fourth.
    assert [(mark.text, mark["x"]) for mark in panel.select(".plot > text")] == [("rest", f"{4.1 / 6.2:.1%}")]
    assert [lane.text for lane in panel.select(".lane")] == ["Action Surge: 2 spent"]


def test_a_day_without_ups_and_downs_is_one_sentence(client):
    page = results(client, hero(level=1))
    assert page.select_one("#panel-day") is None
    assert page.select_one(".note").text == "Every round of the day averages 4.35."


def test_advice_names_what_is_used_in_words(client):
    assert "Action Surge" in results(client, hero()).select_one("#panel-play").text


def test_advice_that_had_no_work_left_gets_a_request_of_its_own():
    result = replace(SYSTEM.evaluate(hero(), Budget()), advice=None, skipped=("advice",))
    blocks = with_extras(SYSTEM, hero(), SYSTEM.panels(hero(), result), None)
    assert drawn(blocks).select_one("#extra-play").summary.text == "Best play"


def test_a_build_with_nothing_to_choose_is_not_called_too_large_for_advice(client):
    assert "too large" not in extra(client, "play", typed(sure(5))).text


def test_long_advice_waits_in_a_slow_panel(client, monkeypatch):
    assert results(client, hero()).select_one("#extra-play") is None
    monkeypatch.setattr("calculator.games.dnd5e.results.panels.LONGEST_ADVICE", 10)
    page = results(client, hero())
    assert (len(page.select("#panel-play")), len(page.select("#extra-play"))) == (0, 1)
    assert "Action Surge" in extra(client, "play", hero()).text


@pytest.mark.parametrize(
    ("edition", "said"), [("2014", "2d6+3, rerolling 1–2 once"), ("2024", "2d6+3, counting 1–2 as 3")]
)
def test_great_weapon_fighting_is_said_in_words(client, edition, said):
    character = {
        "rules": edition,
        "picks": [{"take": "great-weapon-fighting"}],
        "weapons": [{"weapon": "maul"}],
    }
    assert lines(results(client, hero(character)))["Maul, damage"].startswith(f"{said} = 2d6 weapon + 3 Str")


def test_inputs_are_listed_with_their_values():
    build = typed({"name": "@prof", "bonus": "@prof+4", "damage": "(@sneak)d6"}, level=5)
    texts = {entry.key: entry.text for entry in SYSTEM.entries(build)}
    assert [texts[f"steps.0.{name}"] for name in ("name", "bonus", "damage")] == ["@prof", "7", "3d6"]


def test_a_characters_sources_go_by_weapon_and_trait(client):
    page = results(client, hero({"picks": [{"take": "dueling"}]}))
    # Dueling: 1.5 actions × 55% × 2.
    assert rows(page.select_one("#panel-sources")) == {
        "Longsword": ["6.53", "80%"],
        "Dueling": ["1.65", "20%"],
    }


def test_the_sheet_says_where_each_number_comes_from(client):
    rises = [{"level": 4, "increase": {"dex": 1}}, {"level": 6, "increase": {"dex": 1}}]
    character = {
        "abilities": {"dex": 16, "con": 8},
        "picks": rises,
        "weapons": [{"weapon": "rapier", "magic": 1}],
    }
    panel = results(client, hero(character, level=6)).select_one("#panel-sheet")
    assert lines(panel)["Rapier +1, to hit"] == "+8 = 3 proficiency + 4 Dex + 1 magic"
    assert lines(panel)["Hit points"] == "34 = 40 hit dice − 6 Con"
    assert rows(panel)["Dex"] == ["18 = 16 base + 2 increase", "+4"]
    assert rows(panel)["Con"] == ["8", "+2 = −1 Con + 3 proficiency"]


def test_what_is_not_counted_or_not_exact_is_said_beside_the_figures():
    build = hero({"rules": "2024", "classes": [{"class": "monk"}], "sheet_level": 4}, level=3)
    result = SYSTEM.evaluate(build, Budget())
    assert SYSTEM.notes(build, result)[:2] == [
        "The sheet was imported at level 4, so this level is an estimate.",
        "Not counted: Deflect Attacks.",
    ]
    simpler = replace(result, exact=False, warnings=(Notice("simpler_play"), Notice("estimated_damage")))
    play, distribution = SYSTEM.warnings(simpler)
    assert play.startswith("These figures are not exact")
    assert play.endswith("under 1% more.")
    assert distribution.startswith("The distribution of damage is an estimate")


def test_the_distribution_and_the_kills_are_the_first_fights(client):
    page = extra(client, "fight", hero(target={"hp": 1}))
    # Three actions, each of which misses 45% of the time.
    assert "The mean is 13.05" in page.text
    assert f"by the end of round 2 is {1 - 0.45**3:.1%}" in page.text
    assert page.text.count("This is the day’s first fight") == 2


def test_the_working_of_a_day_adds_up_with_a_feature_that_is_started(client):
    page = extra(client, "working", hero({"classes": [{"class": "barbarian"}]}, level=1, fights=3))
    # Two rages last four of the six rounds: 4 × 55% × 2.
    assert lines(page)["Longsword"] == "6 × 4.35 = 26.1"
    assert lines(page)["Rage"] == "added while it lasts = 4.4"
    assert lines(page)["Damage per round"] == "(26.1 + 4.4) ÷ 6 = 5.08"


def test_a_warning_names_a_spell_once_whatever_its_slots(client):
    build = hero(
        WIZARD | {"spells": ["fire-bolt", "burning-hands"]}, level=5, target={"immunities": ["fire"]}
    )
    said = [each.text for each in results(client, build).select(".warning")]
    assert sum("“Fire Bolt”" in each for each in said) == sum("“Burning Hands”" in each for each in said) == 1


def test_a_formula_shows_its_value_and_a_name_does_not():
    step = {"name": "@prof", "bonus": "@prof+4", "damage": "(@sneak)d6+2"}
    build = typed(
        step, level=5, target={"saves": {"dex": "@typical_save+1"}}, pools={"ki": {"uses": "@level"}}
    )
    assert SYSTEM.field_notes(build, SYSTEM.evaluate(build, Budget())) == {
        "steps.0.bonus": "7 at level 5",
        "steps.0.damage": "3d6+2 at level 5",
        "pools.0.uses": "5 at level 5",
        "target.saves.dex": "1 at level 5",
    }


def test_a_players_own_name_is_never_taken_for_a_key_or_for_markup(client):
    page = results(client, typed(sure(1, name="fireball"), sure(2, name="<i>rage</i>")), "ru")
    assert list(rows(page.select_one("#panel-sources"))) == ["fireball", "<i>rage</i>"]


@pytest.mark.parametrize("edition", ["2014", "2024"])
@pytest.mark.parametrize("key", ["barbarian", "cleric", "monk", "paladin", "ranger", "sorcerer", "warlock"])
def test_no_key_or_variable_is_shown_and_the_working_is_whole(edition, key):
    character = default_character(edition, key).model_dump(mode="json", by_alias=True)
    build = hero(character, level=5, target=TYPICAL)
    result = SYSTEM.evaluate(build, Budget())
    assert "The rest of the fight" not in drawn(working(build, result)).text
    with translation.override("ru"):
        blocks = [*SYSTEM.heading(build, result), *SYSTEM.panels(build, result), *working(build, result)]
        shown = " ".join(
            [drawn(blocks).get_text(" "), *SYSTEM.notes(build, result), *SYSTEM.warnings(result)]
        )
    assert "@" not in shown
    assert set(re.findall(r"[a-z][a-z\d-]+", shown)) & {*NAMES, "action", "max"} == set()


@pytest.mark.parametrize(
    ("name", "said"),
    [("by-ac", "Damage at other ACs is an estimate"), ("fight", "The distribution of damage is an estimate")],
)
def test_a_slow_panel_says_itself_that_its_chart_is_an_estimate(name, said, monkeypatch):
    build = hero()
    estimates = tuple(map(Notice, ("simpler_play", "estimated_by_ac", "estimated_damage")))
    result = replace(SYSTEM.evaluate(build, Budget()), exact=False, warnings=estimates)
    monkeypatch.setattr("rules.dnd5e.evaluate", lambda *arguments: result)
    blocks = SYSTEM.extras[name].blocks(build, Budget())
    [caution] = (block.text for block in blocks if "estimate" in getattr(block, "text", ""))
    assert caution.startswith(said)
    assert any(isinstance(block, Chart) for block in blocks)


def test_typing_does_not_wait_for_the_charts_of_slow_panels():
    build = hero(target={"hp": 30})
    whole, live = SYSTEM.evaluate(build, Budget()), SYSTEM.evaluate_live(build, Budget())
    assert (live.by_ac, live.damage, live.kill_curve) == (None, None, None)
    for shown in (SYSTEM.figures, SYSTEM.notes):
        assert shown(build, live) == shown(build, whole)
    assert html_of(SYSTEM.panels(build, live)) == html_of(SYSTEM.panels(build, whole))


def test_a_pools_value_stands_under_its_own_field(client):
    pools = {"rage": {"uses": "@prof"}, "ki": {"uses": "@level"}}
    build = Build.model_validate({"level": 5, "steps": [{"damage": 1}], "pools": pools})
    query = f"s={token_of(SYSTEM, build)}"
    for page in soup(client.get(f"/dnd5e/?{query}")), soup(type_in(client, "dnd5e", {}, query=query)):
        notes = [page.find(id=f"n-pools-{row}-uses").text for row in range(2)]
        assert notes == ["3 at level 5", "5 at level 5"]


def test_a_source_that_would_read_as_nothing_has_no_row(client):
    seldom = {"label": "Seldom", "steps": [sure(1, chance=0.1)]}
    build = hero(features=[seldom, {"label": "Aura", "steps": [sure(3)]}])
    assert list(rows(results(client, build).select_one("#panel-sources"))) == ["Longsword", "Aura"]


def test_a_simpler_play_against_several_creatures_warns_of_the_main_targets_share():
    def warnings(*steps):
        result = SYSTEM.evaluate(typed(*steps), Budget())
        return SYSTEM.warnings(replace(result, exact=False, warnings=(Notice("simpler_play"),)))[1:]

    assert warnings(sure(5)) == []
    assert "the main target several percent more or less" in warnings(sure(5, targets=2))[0]


def test_a_link_to_a_characters_day_works_out_no_chart_that_it_does_not_show():
    day, flat = (SYSTEM.evaluate_charted(hero(level=level), Budget()) for level in (2, 1))
    assert (day.by_ac, SYSTEM.chart(hero(), day).id) == (None, "day")
    assert SYSTEM.chart(hero(level=1), flat).id == "by-ac"
