"""A fight played with rolled dice, as at the table. It shares no code with the engine.

It knows table counting, triggers timed `first`, and formulas such as `2d6+3+1d4[fire]`.
"""

import re
from collections import Counter, defaultdict
from functools import cache

# By the outcomes of the turn so far.
HAPPENS = {
    "always": lambda outcomes: True,
    "after_crit": lambda outcomes: "crit" in outcomes,
    "no_crit": lambda outcomes: "crit" not in outcomes,
    "after_hit": lambda outcomes: bool(outcomes - {"miss"}),
}


@cache
def terms(formula):
    pattern = r"([+-]?)(\d+)(?:d(\d+))?(?:\[(\w+)\])?"
    return [
        (-1 if sign == "-" else 1, int(count), int(sides or 0), label)
        for sign, count, sides, label in re.findall(pattern, str(formula))
    ]


class Table:
    def __init__(self, build, random):
        self.build, self.target, self.random = build, build["target"], random
        self.luck = build.get("luck", {})
        self.triggers = build.get("triggers", [])
        self.defences = cache(self.defences)

    def die(self, sides):
        return 1 + int(self.random() * sides)

    def pool(self, count, sides):
        total, random = count, self.random
        for _ in range(count):
            total += int(random() * sides)
        return total

    def roll(self, formula):
        total = 0
        for sign, count, sides, _ in terms(formula):
            total += sign * (self.pool(count, sides) if sides else count)
        return total

    def fight(self):
        """Damage to the main target after each round, and the total to the others."""
        self.points = self.luck.get("lucky_points", 3) if self.luck.get("lucky") else 0
        self.legendary = self.target.get("legendary_resistance", 0)
        self.this_fight, self.advantage_next = Counter(), False
        self.main = self.others = 0
        after_each_round = []
        for number in range(1, self.build.get("rounds", 1) + 1):
            self.bountiful = self.luck.get("bountiful", False)
            self.new_turn()
            for step in self.build["steps"]:
                self.take(step, number)
            after_each_round.append(self.main)
        return after_each_round, self.others

    def new_turn(self):
        self.this_turn, self.granted, self.outcomes = defaultdict(int), set(), set()

    def take(self, step, number):
        if step.get("new_turn"):
            self.new_turn()
        happens = HAPPENS[step.get("when", "always")](self.outcomes)
        if not happens or number not in step.get("in_rounds", [number]):
            return
        if self.random() * 100 >= step.get("chance", 100):
            return
        for _ in range(step.get("count", 1)):
            if step.get("kind", "attack") == "attack":
                self.attack(step)
            else:
                self.main += self.spell(step, main=True)
                self.others += sum(self.spell(step, main=False) for _ in range(step.get("targets", 1) - 1))

    def saves(self, ability, dc, advantage=False):
        mode = self.target.get("save_roll")
        advantage, disadvantage = advantage or mode == "advantage", mode == "disadvantage"
        face = self.die(20)
        if advantage != disadvantage:
            face = (max if advantage else min)(face, self.die(20))
        if self.build.get("natural_saves") and face in (1, 20):
            return face == 20
        return face + self.roll(self.target.get("saves", {}).get(ability, 0)) >= dc

    def spell(self, step, main):
        pile = defaultdict(int)
        self.add(pile, step, step["damage"])
        if step["kind"] == "auto":
            return self.dealt(pile, step)
        saved = self.saves(step["ability"], step["dc"], self.target.get("magic_resistance", False))
        if main and not saved and self.legendary:
            saved, self.legendary = True, self.legendary - 1
        if step["on_success"] == "none":
            return 0 if saved else self.dealt(pile, step)
        if self.target.get("evasion") and step["ability"] == "dex":
            return 0 if saved else self.dealt(pile, step, halved=True)
        return self.dealt(pile, step, halved=saved)

    def add(self, pile, step, formula, crit=False, best_of_two=False):
        if not formula:
            return
        own_type = step.get("damage_type")
        first = second = 0
        for sign, count, sides, label in terms(formula):
            if not sides:
                pile[label or own_type] += sign * count
            elif label:
                pile[label] += sign * self.pool(count * (1 + crit), sides)
            else:
                first += sign * self.pool(count * (1 + crit), sides)
                if best_of_two:
                    second += sign * self.pool(count * (1 + crit), sides)
        pile[own_type] += max(first, second) if best_of_two else first

    def defences(self, kind, is_mundane):
        names = {kind, "all", f"{kind}:nonmagical"} if is_mundane else {kind, "all"}
        lists = ("resistances", "vulnerabilities", "immunities")
        return [not names.isdisjoint(self.target.get(each, ())) for each in lists]

    def dealt(self, pile, step, halved=False):
        total, is_mundane = 0, step.get("kind", "attack") == "attack" and step.get("material") != "magical"
        for kind, amount in pile.items():
            resistant, vulnerable, immune = self.defences(kind, is_mundane)
            if amount > 0 and not immune:
                total += amount // (1 + halved) // (1 + resistant) * (1 + vulnerable)
        return total

    def spend(self, index, step, groups):
        trigger = self.triggers[index]
        if (
            step["name"] not in trigger.get("steps", [step["name"]])
            or self.this_turn[index] == trigger.get("per_turn")
            or self.this_fight[index] == trigger.get("per_fight")
            or trigger.get("group") in groups
        ):
            return False
        self.this_turn[index] += 1
        self.this_fight[index] += 1
        if "group" in trigger:
            groups.add(trigger["group"])
        return True

    def to_hit(self, step, groups):
        prone, ranged = "prone" in self.granted, step.get("ranged", False)
        up = self.advantage_next or "advantage_turn" in self.granted or (prone and not ranged)
        up, down = (
            up or step.get("roll") == "advantage",
            step.get("roll") == "disadvantage" or (prone and ranged),
        )
        self.advantage_next = False
        count = 1 if up == down else 3 if up and step.get("elven_accuracy") else 2
        keep = min if down and not up else max
        dice = [self.die(20) for _ in range(count)]
        needed = self.target["ac"] - self.roll(step["bonus"])
        if self.build.get("power_attack") == "on":
            needed += step.get("power_penalty", 0)

        def outcome(face):
            return (
                "crit" if face >= step.get("crit_from", 20) else "hit" if face >= max(needed, 2) else "miss"
            )

        if self.luck.get("halfling") and 1 in dice:
            dice[dice.index(1)] = self.die(20)
        if self.bountiful and 1 in dice and outcome(keep(dice)) == "miss":
            dice[dice.index(1)], self.bountiful = self.die(20), False
        face = keep(dice)
        if self.points and outcome(face) == "miss":
            face, self.points = max(*dice, self.die(20)), self.points - 1
        for index, trigger in enumerate(self.triggers):
            if "add_to_roll" in trigger and face > 1 and outcome(face) == "miss":
                most = sum(count * sides for _, count, sides, _ in terms(trigger["add_to_roll"]))
                if face + most >= needed and self.spend(index, step, groups):
                    return "hit" if face + self.roll(trigger["add_to_roll"]) >= needed else "miss"
        return outcome(face)

    def attack(self, step):
        groups = set()
        outcome = self.to_hit(step, groups)
        self.outcomes.add(outcome)
        crit, immune = outcome == "crit", self.target.get("prone_immune")
        used = [
            trigger
            for index, trigger in enumerate(self.triggers)
            if "add_to_roll" not in trigger
            and trigger["on"] in (("hit", "crit") if crit else (outcome,))
            and not (trigger.get("grant") == "prone" and (immune or "prone" in self.granted))
            and self.spend(index, step, groups)
        ]
        pile = defaultdict(int)
        if outcome == "miss":
            self.add(pile, step, step.get("miss_damage", 0))
        else:
            self.add(pile, step, step["damage"], crit, any(trigger.get("best_of_two") for trigger in used))
            self.add(pile, step, step.get("crit_damage", 0) if crit else 0)
            self.add(pile, step, step.get("power_bonus", 0) if self.build.get("power_attack") == "on" else 0)
        for trigger in used:
            self.add(pile, step, trigger.get("damage", 0), crit)
            saved = "save" in trigger and self.saves(**trigger["save"])
            grant = trigger.get("grant_on_save" if saved else "grant")
            self.advantage_next |= grant == "advantage_next"
            self.granted.add(grant)
        self.main += self.dealt(pile, step)
