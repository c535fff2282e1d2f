"""How far the figures that are not exact lie from the best play's: at first, and once they are refined.

The best play is the exact one where a raised work limit reaches it, or else one on several times the states.
"""

import random
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import cycle
from typing import NamedTuple

from benchmarks import builds
from benchmarks.refining import ac_charts, level_charts, main_target_charts, tables
from benchmarks.report import table
from benchmarks.site import Site
from calculator.display.sketches import Sketch
from rules.budget import Budget
from rules.dnd5e import Build, evaluate
from rules.dnd5e.analysis import tried_gains
from rules.dnd5e.character.analysis import rank_picks, worths_of_traits
from rules.dnd5e.character.choices import pick_slots
from rules.dnd5e.character.defaults import usual_character, usual_subclass
from rules.dnd5e.character.model import ClassLevels
from rules.dnd5e.character.weapons import EDITIONS, Edition
from rules.dnd5e.days.rations import THOROUGH
from rules.dnd5e.main_target import reaches_others
from rules.dnd5e.solver import Played, Solver
from rules.dnd5e.trials import Trials

CLASSES = """
    bard cleric cleric/war druid paladin paladin/vengeance sorcerer wizard wizard/bladesinger
    cleric:1,wizard cleric:2,sorcerer fighter:1,cleric/war fighter:2,paladin fighter:2,sorcerer
    fighter:2,wizard paladin:2,bard/valor paladin:2,sorcerer paladin:2,wizard/bladesinger paladin:6,bard
    paladin:6,sorcerer paladin:6,warlock/hexblade paladin:7/vengeance,sorcerer ranger:5,druid
    ranger:5/gloom-stalker,cleric/war warlock:1/hexblade,bard/valor warlock:2/hexblade,sorcerer
    warlock:3,sorcerer fighter:2,warlock:2,sorcerer paladin:2,warlock:3/hexblade,bard
    paladin:6,warlock:1/hexblade,sorcerer paladin:6,warlock:5,sorcerer
"""
# The page's days, and how often each is drawn.
DAYS = {(1, ()): 1, (2, (1,)): 1, (4, (1, 3)): 3, (6, (2, 4)): 1}
LAVISH = THOROUGH._replace(exact=1_500_000, states=700)
# No constant of the engine was chosen by the characters that this seed draws.
SEED = 2027
# They need more work than a request has.
HEAVIEST = (
    "paladin:6,warlock:5,sorcerer",
    "ranger:5/gloom-stalker,cleric/war",
    "paladin:6,warlock:1/hexblade,sorcerer",
)


class Loss(NamedTuple):
    """Of a `figure` as it is in some `answer`. One that is left out has lost it all."""

    figure: str
    answer: str
    is_rough: bool
    share: float
    against_exact: bool
    case: str


def character(edition: Edition, classes: str, level: int, enemies: int = 1, **day: object) -> Build:
    """`classes` read `paladin:6,sorcerer/draconic`. By default the day is the usual one."""
    taken = []
    for written in classes.split(","):
        (key, _, count), subclass = written.partition("/")[0].partition(":"), written.partition("/")[2]
        subclass = subclass or usual_subclass(edition, key) or ""
        taken.append(ClassLevels.model_validate({"class": key, "levels": count or 20, "subclass": subclass}))
    hero = usual_character(edition, tuple(taken)).model_copy(update={"enemies": enemies})
    saves = dict.fromkeys(("str", "dex", "con", "int", "wis", "cha"), "@typical_save")
    usual = {"rounds": 4, "fights": 4, "short_rests_after": (1, 3), "counting": "table"}
    target = {"ac": "@typical_ac", "hp": 150, "saves": saves}
    return Build.model_validate({"level": level, "character": hero, "target": target, **usual, **day})


def drawn(dice: random.Random) -> Iterator[tuple[str, Build]]:
    for classes in CLASSES.split():
        edition, level = dice.choice(EDITIONS), dice.randint(9, 20)
        ((fights, rests),) = dice.choices(list(DAYS), list(DAYS.values()))
        kept, enemies = dice.choice((100, 100, 100, 85, 60)), dice.choice((1, 1, 3))
        day = {"fights": fights, "short_rests_after": rests, "keep_concentration": kept}
        name = f"{edition} {classes} {level}; fights {fights}, concentration {kept}%, enemies {enemies}"
        yield name, character(edition, classes, level, enemies, **day)


def best(build: Build, level: int | None = None, ac: int | None = None) -> Played:
    against = "@typical_ac" if level else str(ac or build.target.ac)
    target = build.target.model_copy(update={"ac": against})
    changed = build.model_copy(update={"level": level or build.level, "target": target})
    return Solver(changed, Budget(1e9), LAVISH).played()


def _last_pick(build: Build, trials: Trials) -> object:
    assert build.character
    feats = [slot for slot in pick_slots(build.character, build.level) if slot.room.kind == "feat"]
    return rank_picks(build, feats[-1], trials=trials)


TABLES: Mapping[str, Callable[[Build, Trials], object]] = {
    "gains": tried_gains,
    "worths": lambda build, trials: worths_of_traits(build, trials.dpr(build), trials),
    "rankings": _last_pick,
}


class Tally:
    def __init__(self) -> None:
        self._losses: list[Loss] = []
        self._requests: dict[str, list[tuple[int, int, str]]] = defaultdict(list)
        """For each chart, how many it took, and how many points they left rough or out."""

    def add(self, name: str, build: Build, acs: Sequence[int], levels: Sequence[int]) -> None:
        result = evaluate(build)
        codes = [warning.code for warning in result.warnings]
        if skipped := [code for code in codes if code.startswith("skipped")]:
            print(f"\n{name}: {', '.join(skipped)}")
        if "simpler_play" in codes or "rough_play" in codes:
            self._note("dpr", "", "rough_play" in codes, result.dpr, best(build), name)
        if {"estimated_by_ac", "rough_by_ac", "skipped_by_ac"} & set(codes):
            first = Sketch([result.by_ac or [None] * 40], result.rough_acs)
            self._chart("by_ac", name, first, list(ac_charts(build)), {ac: best(build, ac=ac) for ac in acs})
        charts = list(level_charts(build))
        # The first answer's rough levels are those most likely to end up off.
        checked = {*levels, *charts[0].rough[:1]}
        self._chart("levels", name, charts[0], charts, {level: best(build, level) for level in checked})

    def add_table(self, name: str, build: Build, kind: str, dice: random.Random) -> None:
        """Three of its distinct figures are checked."""
        answers = list(tables(lambda trials: TABLES[kind](build, trials)))
        variants, tried = answers[-1].variants, answers[-1].tried
        self._requests[kind].append((len(answers), len(tried.rough) + tried.dprs.count(None), name))
        distinct = list({dpr: tried.dprs.index(dpr) for dpr in tried.dprs}.values())
        for at in [] if tried.exact else dice.sample(distinct, min(3, len(distinct))):
            self._note(kind, "", at in tried.rough, tried.dprs[at], best(variants[at]), name)

    def add_main_target(self, name: str, build: Build, acs: Sequence[int]) -> None:
        charts = list(main_target_charts(build))
        self._chart("dpr_main", name, None, charts, {ac: best(build, ac=ac) for ac in acs})

    def _chart(
        self,
        figure: str,
        name: str,
        first: Sketch | None,
        answers: Sequence[Sketch],
        truths: Mapping[int, Played],
    ) -> None:
        last = answers[-1]
        self._requests[figure].append((len(answers), len(last.rough) + last.curves[0].count(None), name))
        for x, truth in truths.items():
            for answer, sketch in [*([("first", first)] if first else []), ("refined", last)]:
                self._note(
                    figure, answer, x in sketch.rough, sketch.curves[0][x - 1], truth, f"{name}; at {x}"
                )

    def _note(
        self, figure: str, answer: str, is_rough: bool, found: float | None, truth: Played, case: str
    ) -> None:
        # A figure that is exact would only flatter the mean.
        right = truth.dpr_main if figure == "dpr_main" else truth.dpr
        if not (truth.exact and found is not None and abs(found - right) < 1e-9):
            self._losses.append(
                Loss(figure, answer, is_rough, abs(1 - (found or 0) / right), truth.exact, case)
            )

    def report(self, title: str) -> None:
        rows, kinds = [], defaultdict(list)
        for loss in self._losses:
            kinds[loss.figure, loss.answer, "yes" if loss.is_rough else "no"].append(loss)
        for kind, found in sorted(kinds.items()):
            worst = max(found, key=lambda loss: loss.share)
            counts = (
                len(found),
                sum(each.against_exact for each in found),
                sum(each.share > 0.01 for each in found),
            )
            mean = sum(each.share for each in found) / len(found)
            rows.append((*kind, *map(str, counts), f"{mean:.2%}", f"{worst.share:.2%}", worst.case))
        heads = (
            "Figure",
            "Answer",
            "Rough",
            "Checked",
            "Against exact",
            "Past 1%",
            "Mean",
            "Worst",
            "Worst case",
        )
        table(title, heads, rows)
        table(
            f"{title}: the requests for a panel",
            ("Figure", "Panels", "Done in one", "Points left rough or out", "Most requests", "For"),
            [
                (
                    figure,
                    str(len(charts)),
                    str(sum(requests == 1 for requests, _, _ in charts)),
                    str(sum(left for _, left, _ in charts)),
                    str(max(charts)[0]),
                    max(charts)[2],
                )
                for figure, charts in self._requests.items()
            ],
        )


def run(site: Site) -> None:
    dice, tally = random.Random(SEED), Tally()
    for name, build in list(drawn(dice)):
        tally.add(name, build, dice.sample(range(10, 31), 2), dice.sample(range(9, 21), 2))
    for (name, build), kind in zip(drawn(dice), cycle(TABLES)):
        tally.add_table(name, build, kind, dice)
        if reaches_others(build):
            tally.add_main_target(name, build, dice.sample(range(10, 31), 2))
    tally.report(f"What a simpler play loses, for {len(CLASSES.split())} characters drawn at random")
    heaviest = {f"2024 {classes} 20": character("2024", classes, 20) for classes in HEAVIEST}
    heaviest["the fighter with five pools"] = Build.model_validate(builds.fighter(smites=(4, 3, 3, 3, 2)))
    tally = Tally()
    for name, build in heaviest.items():
        tally.add(name, build, (14, 24, 30), (12, 14, 16, 18))
    tally.report("The heaviest builds")
