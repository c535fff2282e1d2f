"""A day played with rolled dice, by a player who follows the advice to the letter and knows nothing else.

It shares no code with the engine, and knows table counting only.
"""

from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import cache

from tests.rules.dnd5e.table import Table, terms

ONE_A_ROUND = {name: {"uses": 1, "refill": "round"} for name in ("action", "bonus_action", "reaction")}
CONDITIONS = frozenset(["when", "in_rounds", "unless", "needs", "steps"])


@dataclass
class Record:
    """`dealt` and `spent` are keyed by (fight, round), and `main` is the first fight's after each round."""

    dealt: Counter = field(default_factory=Counter)
    spent: Counter = field(default_factory=Counter)
    main: list = field(default_factory=list)


class DayTable(Table):
    def __init__(self, build, rules, random):
        super().__init__(build, random)
        self.rules = rules
        self.features = {each["label"]: each for each in build.get("features", [])}
        self.options = {f"options.{at}": each for at, each in enumerate(build.get("options", []))}
        self.pools = ONE_A_ROUND | build.get("pools", {})
        self.triggers = {f"triggers.{at}": (each, None) for at, each in enumerate(self.triggers)}
        for index, feature in enumerate(self.features.values()):
            for at, trigger in enumerate(feature.get("triggers", [])):
                self.triggers[f"features.{index}.triggers.{at}"] = trigger, feature["label"]
        self.forced = [
            (None, None, path) for path, (each, _) in self.triggers.items() if not is_a_choice(each)
        ]
        steps = [step for each in (build, *self.options.values()) for step in each.get("steps", [])]
        starters = (*steps, *self.options.values(), *(trigger for trigger, _ in self.triggers.values()))
        self.startable = {each.get("starts") for each in starters}
        self.each_round = {
            name: pool["uses"] for name, pool in self.pools.items() if pool.get("refill") == "round"
        }
        self.placed = defaultdict(list)
        for path, option in self.options.items():
            self.placed[self.position(option)].append(path)
        self.candidates = cache(self.candidates)

    def day(self):
        self.record, self.on = Record(), {}
        self.left = {name: pool["uses"] for name, pool in self.pools.items()}
        self.points = self.luck.get("lucky_points", 3) if self.luck.get("lucky") else 0
        self.rested = False
        for number in range(1, self.build.get("fights", 1) + 1):
            self.fight_number = number
            self.one_fight()
            self.between_fights(self.fight_number in self.build.get("short_rests_after", ()))
        return self.record

    def one_fight(self):
        self.legendary, self.main, self.others = self.target.get("legendary_resistance", 0), 0, 0
        self.left |= {
            path: each["per_fight"] for path, (each, _) in self.triggers.items() if "per_fight" in each
        }
        self.number, self.own_turn, self.advantage_until = 1, True, 0
        self.new_turn()
        for label in self.features.keys() - self.startable:
            self.start(label)
        self.offer("before_fight")
        for number in range(1, self.build["rounds"] + 1):
            self.number, before = number, self.main + self.others
            self.one_round()
            self.record.dealt[self.fight_number, self.number] = self.main + self.others - before
            if self.fight_number == 1:
                self.record.main.append(self.main)

    def between_fights(self, rest):
        self.end(lambda feature: feature.get("lasts") not in (("day",) if rest else ("day", "rest")))
        for name, pool in self.pools.items():
            back = pool.get("short_rest_gives", 0) + pool.get("first_rest_gives", 0) * (not self.rested)
            self.left[name] = max(
                min(pool["uses"], self.left[name] + back * rest), pool.get("fight_starts_with", 0)
            )
            if pool.get("refill") == "fight" or (rest and pool.get("refill") == "short"):
                self.left[name] = pool["uses"]
        self.rested |= rest

    def one_round(self):
        self.left |= self.each_round
        self.own_turn, self.bountiful = True, False
        self.new_turn()
        self.offer("before")
        self.take_steps(self.build.get("steps", []))
        self.offer("after")
        for label, feature in self.features.items():
            if label in self.on:
                self.take_steps(feature.get("steps", []))
        self.end(lambda each: each.get("lasts") == "next_turn" and self.on[each["label"]] < self.number)
        self.own_turn = False
        for path in self.placed["reaction"]:
            self.next_turn()
            self.consider([path])
        self.end(lambda feature: feature.get("lasts") in ("turn", "round"))
        self.end(lambda each: "save_ends" in each and self.resists(each["save_ends"], True, spell=True))
        if self.random() * 100 >= self.build.get("keep_concentration", 100):
            self.end(lambda feature: feature.get("concentration"))

    def new_turn(self):
        super().new_turn()
        self.taken, self.attacks, self.action = set(), 0, None

    def next_turn(self):
        self.end(lambda feature: feature.get("lasts") == "turn")
        self.new_turn()

    def start(self, label):
        if self.features[label].get("concentration"):
            self.end(lambda feature: feature.get("concentration"))
        self.on[label] = self.number

    def end(self, is_over):
        if self.on:
            self.on = {label: since for label, since in self.on.items() if not is_over(self.features[label])}

    # What the player decides

    def position(self, option):
        return (
            "reaction"
            if any(step.get("new_turn") for step in option.get("steps", []))
            else option.get("position", "before")
        )

    def offer(self, position):
        paths = self.placed[position]
        for at in range(len(paths)):
            self.consider(paths[at:])

    def consider(self, paths):
        """Takes the first option if the list of rules, read from the top, has room for it this round."""
        option, planned = self.options[paths[0]], []
        if self.random() * 100 >= option.get("chance", 100):
            return
        for rule in self.rules:
            for used in rule.uses:
                if used.path in paths and self.is_offered(self.options[used.path]):
                    cost = self.cost(used.path, self.options[used.path], used)
                    if self.advises(rule, self.options[used.path]) and self.can_pay(together(cost, planned)):
                        if used.path == paths[0]:
                            self.take_option(used.path, option, cost)
                            return
                        planned += [(name, n) for name, n in cost.items() if name in self.each_round]

    def is_offered(self, part):
        if CONDITIONS.isdisjoint(part):
            return True
        steps = part.get("steps", ()) if "spends" in part else ()
        if part.get("when") == "after_crit" and "crit" not in self.outcomes:
            return False
        if steps and not any(map(self.is_offered, steps)):
            return False
        in_round, holding = self.number in part.get("in_rounds", [self.number]), self.taken.union(self.on)
        return (
            in_round
            and holding.isdisjoint(part.get("unless", ()))
            and not ("needs" in part and holding.isdisjoint(part["needs"]))
        )

    def advises(self, rule, part, short_by=0):
        keep = rule.keep[self.fight_number - 1][self.number - 1]
        if keep is None or (rule.unless and self.holds(rule.unless, part)):
            return False
        if rule.pools and sum([self.left[pool.path.removeprefix("pools.")] for pool in rule.pools]) <= keep:
            return False
        too_soon = rule.occasion != "turn" and rule.from_attack > max(1, self.attacks)
        too_soon |= rule.not_during is not None and rule.not_during.path == self.action
        too_soon |= rule.to_attack is not None and self.attacks > rule.to_attack
        too_far = rule.short_by is not None and short_by > rule.short_by
        return not (too_soon or too_far)

    def holds(self, unless, part):
        label = part.get("starts")
        return {
            "concentrating": any(self.features[each].get("concentration") for each in self.on),
            "on": label in self.on if label else part.get("grant") in self.granted,
            "renewed": self.own_turn and self.on.get(label) == self.number,
        }[unless]

    def cost(self, path, part, used=None):
        cost = {name: uses for name, uses in part.get("spends", {}).items() if uses}
        if "per_fight" in part:
            cost[path] = 1
        if used and used.paid_from:
            cost[used.paid_from.name] = cost.get(used.paid_from.name, 0) + 1
        return cost

    def can_pay(self, cost):
        return all(self.left[name] >= uses for name, uses in cost.items())

    def pay(self, cost):
        for name, uses in cost.items():
            self.left[name] -= uses
            self.record.spent[f"pools.{name}", self.fight_number, self.number] += uses

    def take_option(self, path, option, cost):
        self.pay(cost)
        self.record.spent[path, self.fight_number, self.number] += 1
        for name, uses in option.get("restores", {}).items():
            self.left[name] = min(self.pools[name]["uses"], self.left[name] + uses)
        self.taken.add(option["name"])
        if any(
            self.features[step["starts"]].get("concentration")
            for step in option.get("steps", [])
            if "starts" in step
        ):
            self.end(lambda feature: feature.get("concentration"))
        if "starts" in option:
            self.start(option["starts"])
        outside, self.attacks, self.action = self.attacks, 0, path
        self.take_steps(option.get("steps", []))
        self.attacks, self.action = outside, None

    def candidates(self, *occasions):
        advised = [
            (rule, used, used.path) for rule in self.rules if rule.occasion in occasions for used in rule.uses
        ]
        return self.forced + advised

    def react(self, step, occasions, fits, groups, short_by=0):
        """The triggers used: those that leave no choice, then those that the rules ask for."""
        for rule, used, path in self.candidates(*occasions):
            trigger, holder = self.triggers[path]
            if (
                fits(trigger)
                and self.reaches(trigger, holder, step)
                and self.this_turn[path] != trigger.get("per_turn")
                and groups.isdisjoint([path, trigger.get("group")])
                and self.can_pay(cost := self.cost(path, trigger, used))
                and (rule is None or self.advises(rule, trigger, short_by))
            ):
                self.pay(cost)
                self.this_turn[path] += 1
                groups.update([path, trigger.get("group", path)])
                yield trigger

    # What the dice decide

    def reaches(self, rule, holder, step):
        source = step.get("source", "weapon" if step.get("kind", "attack") == "attack" else "spell")
        if holder and (holder not in self.on or (self.features[holder].get("on_target") and "at" in step)):
            return False
        if rule.get("only") == ("melee" if step.get("ranged") else "ranged"):
            return False
        return self.is_offered(rule) and source in rule.get("sources", ["weapon", "unarmed", "spell"])

    def changed(self, step):
        step = {"bonus": 0, **step}
        for label, feature in self.features.items():
            for change in feature.get("changes", []):
                if self.reaches(change, label, step):
                    step |= {
                        key: f"{step[key]}+{change[key]}" for key in ("bonus", "damage") if key in change
                    }
                    step |= {key: change[key] for key in ("roll", "hits_crit") if key in change}
        return step

    def take_steps(self, steps):
        for step in steps:
            if self.is_offered(step) and self.random() * 100 < step.get("chance", 100):
                for _ in range(step.get("count", 1)):
                    (self.attack if step.get("kind", "attack") == "attack" else self.force_save)(step)

    def resists(self, save, main, spell=False):
        for label in self.on:
            feature = self.features[label]
            failed = [
                ability for each in feature.get("changes", []) for ability in each.get("fails_saves", ())
            ]
            if save["ability"] in failed and (main or not feature.get("on_target")):
                return False
        return self.saves(save["ability"], save["dc"], spell and self.target.get("magic_resistance", False))

    def is_legendary(self):
        self.legendary -= 1
        return self.legendary >= 0

    def force_save(self, step):
        for target in reversed(range(step.get("targets", 1))):
            saved = self.resists(step, not target, spell=True) or (not target and self.is_legendary())
            pile = defaultdict(int)
            self.add(pile, step, step.get("damage", 0))
            self.deal(self.dealt(pile, step, halved=saved), not target)
            if "starts" in step and not (target or saved):
                self.start(step["starts"])

    def deal(self, damage, main):
        self.main += damage * main
        self.others += damage * (not main)

    def to_hit(self, step, groups):
        own = step.get("source") != "companion"
        granted = own and "at" not in step
        up = step.get("roll") == "advantage" or (granted and "advantage_turn" in self.granted)
        if granted:
            up |= (self.number, self.own_turn) == (
                self.advantage_until,
                True,
            ) or self.number < self.advantage_until
            self.advantage_until = 0
        face = max(self.die(20), self.die(20)) if up else self.die(20)
        needed = self.target["ac"] - self.roll(step["bonus"])

        def outcome(face, needed):
            return "crit" if face == 20 else "hit" if face >= max(needed, 2) else "miss"

        def could_turn(trigger):
            most = sum(count * sides for _, count, sides, _ in terms(trigger.get("add_to_roll", 0)))
            return "reroll" in trigger or "turns_into" in trigger or (face > 1 and face + most >= needed)

        if own and self.points and outcome(face, needed) == "miss":
            face, self.points = max(face, self.die(20)), self.points - 1
        if outcome(face, needed) == "miss":
            for trigger in self.react(step, ["miss"], could_turn, groups, needed - face):
                if "add_to_roll" in trigger:
                    return outcome(face, needed - self.roll(trigger["add_to_roll"]))
                return trigger.get("turns_into") or outcome(
                    self.die(20), self.target["ac"] - self.roll(step["bonus"])
                )
        return outcome(face, needed)

    def attack(self, written):
        step, groups, main, pile = self.changed(written), set(), "at" not in written, defaultdict(int)
        self.attacks += 1
        outcome = self.to_hit(step, groups)
        outcome = "crit" if outcome == "hit" and step.get("hits_crit") else outcome
        if outcome == "miss":
            return
        if step.get("source") != "companion":
            self.outcomes.add(outcome)
        crit = outcome == "crit"
        used = list(
            self.react(
                step, [outcome, "any_hit"], lambda each: each.get("on", "hit") in ("hit", outcome), groups
            )
        )
        self.add(pile, step, step["damage"], crit)
        resisted = ["save" in trigger and self.resists(trigger["save"], main) for trigger in used]
        for trigger, saved in zip(used, resisted, strict=True):
            saved = saved or (main and {"save", "starts"} <= trigger.keys() and self.is_legendary())
            behind_save = defaultdict(int)
            self.add(
                behind_save if "on_success" in trigger else pile,
                step,
                trigger.get("damage", 0),
                crit and "on_success" not in trigger,
            )
            self.deal(self.dealt(behind_save, step, halved=saved), main)
            self.on.pop(trigger.get("ends"), None)
            if not saved:
                self.follow(trigger, step, main)
        self.deal(self.dealt(pile, step), main)

    def follow(self, trigger, step, main):
        if "starts" in trigger and (main or not self.features[trigger["starts"]].get("on_target")):
            self.start(trigger["starts"])
        if main and step.get("source") != "companion" and "grant" in trigger:
            self.granted.add(trigger["grant"])
            if trigger["grant"] == "advantage_next":
                self.advantage_until = self.number + 1


def together(cost, planned):
    total = dict(cost)
    for name, uses in planned:
        total[name] = total.get(name, 0) + uses
    return total


def is_a_choice(trigger):
    limits = {"per_turn", "per_fight", "spends", "spends_one_of", "starts"}
    return trigger.get("timing") != "first" and not limits.isdisjoint(trigger)
