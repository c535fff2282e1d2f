"""The key figures, and what must be said beside them."""

import re
from collections.abc import Iterator

from calculator import catalog
from calculator.catalog.names.characters import label
from calculator.display.blocks import Figure
from calculator.display.numbers import number, numbers
from calculator.games.dnd5e.advice import countings_in_words, power_attack_in_words
from calculator.games.dnd5e.results import baseline
from calculator.games.dnd5e.results.day import is_flat
from calculator.games.dnd5e.results.naming import part_name
from calculator.games.dnd5e.results.summary import SHARED_OTHERWISE, target_name
from calculator.games.dnd5e.words import DAMAGE_PER_ROUND
from calculator.translating import gettext as _
from rules.dnd5e import Build, Result, StepResult
from rules.dnd5e.results import Source
from rules.errors import Notice

_D20 = re.compile(r"(?<![^\W\d])[dkкд]20(?!\d)", re.IGNORECASE)
NOTHING = 1e-9


def _countings_differ(result: Result) -> bool:
    """Whether they differ by as much as the page shows."""
    both = result.dpr_classic, result.dpr_table
    return None not in both and bool(result.counting_differs) and len(set(numbers(both))) == 2


def _main_step(result: Result) -> StepResult | None:
    """The first that rolls or, where the best play chooses, the one that deals most."""
    steps = [step for step in result.steps if step.count and step.kind != "auto"]
    if not any(step.path.startswith("options.") for step in steps):
        return next(iter(steps), None)
    dealt = {source.path: source.dpr for source in result.sources or () if source.uses}
    return max(
        (step for step in steps if step.path in dealt), key=lambda step: dealt[step.path], default=None
    )


def roll_figures(result: Result, to_hit: str) -> list[Figure]:
    step = _main_step(result)
    if step is None:
        return []
    if step.kind == "save":
        return [Figure("fail_chance", _("Chance the save fails"), step.fail_chance, 1, is_chance=True)]
    return [
        Figure("hit_chance", to_hit, step.hit_chance, 1, is_chance=True),
        Figure("crit_chance", _("Chance to crit"), step.crit_chance, 1, is_chance=True),
    ]


def kill_figures(result: Result) -> list[Figure]:
    if result.hp is None:
        return []
    return [Figure("rounds_to_kill", _("Rounds to kill"), result.rounds_to_kill, 1, better="lower")]


def burst_figures(result: Result) -> list[Figure]:
    return [
        Figure("nova", _("Best first round"), result.nova),
        Figure("at_will", _("At will"), result.at_will),
    ]


def figures(build: Build, result: Result) -> list[Figure]:
    is_day = build.fights > 1
    found = [Figure("dpr", _("Damage per round over the day") if is_day else DAMAGE_PER_ROUND, result.dpr)]
    found += [
        each
        for each in burst_figures(result)
        if each.value is not None and (is_day or each.text != found[0].text)
    ]
    share = result.dpr / baseline.against(build.level, result.ac)
    found.append(Figure("baseline", _("Of the baseline"), round(share, 6), 0, is_chance=True))
    if result.dpr - result.dpr_main > NOTHING:
        found.append(Figure("dpr_main", _("To the main target"), result.dpr_main))
    if _countings_differ(result):
        if build.counting == "classic":
            found.append(Figure("dpr_table", _("At the table"), result.dpr_table))
        else:
            found.append(Figure("dpr_classic", _("Classic counting"), result.dpr_classic))
    if build.character:
        # Its chances change from one attack and round to the next, so they are left to the working.
        return found + kill_figures(result)
    traded = result.power_attack and result.power_attack.used
    to_hit = _("Chance to hit, before the penalty") if traded else _("Chance to hit")
    return found + roll_figures(result, to_hit) + kill_figures(result)


def _outlasts_a_round(build: Build, result: Result) -> bool:
    """Whether something is rationed over a fight, or carried from round to round."""
    if result.at_will is not None and result.dpr - result.at_will > NOTHING:
        return True
    triggers = [trigger for _prefix, holder in build.holders() for trigger in holder.triggers]
    changes = [change for feature in build.features if feature.enabled for change in feature.changes]
    return any(trigger.per_fight or trigger.grant == "advantage_next" for trigger in triggers) or any(
        change.repeat_in_rounds for change in changes
    )


def slips(result: Result) -> Iterator[str]:
    """A bonus typed as the whole roll is a valid formula, and a far better one than was meant."""
    bonuses = (str(line.operands.get("bonus", "")) for line in result.working)
    if bonus := next(filter(_D20.search, bonuses), None):
        yield _("The bonus “%(bonus)s” adds a second d20 to the roll. Enter the bonus alone, such as +7.") % {
            "bonus": bonus
        }


def shared_otherwise(result: Result) -> Iterator[str]:
    """A simpler play is near the best in its damage to all targets, which is what both are after."""
    is_simpler = any(notice.code in ("simpler_play", "rough_play") for notice in result.warnings)
    if is_simpler and result.dpr - result.dpr_main > NOTHING:
        yield str(SHARED_OTHERWISE)


def with_names(result: Result) -> Iterator[Notice]:
    """The warnings, with the part that each is about named in words."""
    parts: dict[object, StepResult | Source] = {part.path: part for part in result.steps}
    parts |= {part.path: part for part in result.sources or ()}
    for notice in result.warnings:
        part = parts.get(notice.values.get("path")) if "name" in notice.values else None
        name = part and part_name(part)
        yield Notice(notice.code, {**notice.values, "name": name}) if name else notice


def left_out(build: Build, result: Result) -> Iterator[str]:
    """Where the figures are not the whole truth."""
    if result.sheet and result.sheet.estimated and build.character:
        yield _("The sheet was imported at level %(level)s, so this level is an estimate.") % {
            "level": build.character.sheet_level
        }
    if result.sheet and result.sheet.not_counted:
        names = "; ".join(label(key) for key in result.sheet.not_counted)
        yield _("Not counted: %(names)s.") % {"names": names}
    if build.target.monster and (monster := catalog.monster(build.target.monster)) and monster.left_out:
        sentences = " ".join(omission.sentence for omission in monster.left_out)
        yield f"{target_name(build.target) or monster.label}. {sentences}"


def notes(build: Build, result: Result) -> Iterator[str]:
    yield from left_out(build, result)
    if build.fights > 1 and result.by_round and is_flat(result):
        yield _("Every round of the day averages %(dpr)s.") % {"dpr": number(result.dpr)}
    if _countings_differ(result):
        yield countings_in_words(result)
    if result.power_attack:
        yield power_attack_in_words(result.power_attack, result.ac)
    if build.rounds * build.fights == 1 and _outlasts_a_round(build, result):
        yield _(
            "This is a fight of one round: every limited use can go into it, and nothing carries over. "
            "For a longer one, set “Rounds in the fight”."
        )
    words = {"dpr": number(baseline.against(build.level, result.ac)), "level": build.level, "ac": result.ac}
    yield f"{baseline.ABOUT} " + _("At level %(level)s it deals %(dpr)s a round against AC %(ac)s.") % words
