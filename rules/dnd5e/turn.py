"""The rules of one action: from what is true before it, every way it can go."""

import itertools
import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from rules.dnd5e.damage import Part, with_others
from rules.dnd5e.fields import Grant
from rules.dnd5e.graph import Decision, Edge, Graph, Node, Stage
from rules.dnd5e.rolls import Outcome, net_roll
from rules.dnd5e.schedule import Action
from rules.dnd5e.setup import ReadyTrigger, Use
from rules.dnd5e.state import DONE, WAITING, FightRules, State


@dataclass(frozen=True, slots=True)
class _Pick:
    """A group's trigger for this attack, or none. It is open only while the pools it `lacks` are empty."""

    trigger: ReadyTrigger | None
    lacks: int


class ActionGraph:
    """Every repeat of an action, in every round, shares one graph."""

    def __init__(self, rules: FightRules, action: Action) -> None:
        self._rules = rules
        self._setup = rules.setup
        self._action = action
        self._step = action.step.step
        self._graph = Graph(rules.pools, rules.setup.budget)
        self.entries: dict[State, Node] = {}
        self.exits: dict[State, Node] = {}
        self._landings: dict[tuple[State, Use, Outcome, str | None], Edge] = {}
        self._near_misses: dict[tuple[State, Use, int], Edge] = {}
        self._triggers = [trigger for trigger in rules.setup.triggers if action.step in trigger.attacks]
        self._addition = next((trigger for trigger in self._triggers if trigger.addition), None)

    def enter(self, states: Iterable[State]) -> None:
        """Grow the graph so that it can start from each of `states`."""
        for state in states:
            if state not in self.entries:
                self.entries[state] = Node(self._begin(state))

    def pack(self) -> Stage:
        return self._graph.pack(list(self.entries.values()), list(self.exits.values()))

    def _exit(self, state: State) -> Node:
        action = self._action
        if state.skipping and action.closes:
            state = state._replace(skipping=False)
        if state.hit > action.remember_hit or state.crit > action.remember_crit:
            state = State(
                state.used, state.hit and action.remember_hit, state.crit and action.remember_crit, *state[3:]
            )
        if state not in self.exits:
            self.exits[state] = Node()
        return self.exits[state]

    def _begin(self, state: State) -> list[Edge]:
        self._setup.budget.charge(30 + len(self._action.step.changes) + 2 * len(self._triggers))
        step = self._step
        chance = 0.0 if state.skipping else 1.0
        if self._action.opens:
            met = {
                "always": True,
                "after_hit": state.hit,
                "after_crit": state.crit,
                "no_crit": not state.crit,
            }
            chance = step.chance / 100 * met[step.when]
        if chance == 1:
            return self._act(state)
        skip = Edge(self._exit(state._replace(skipping=True)), 1 - chance)
        return [skip, *(edge.taken(chance * edge.chance) for edge in (self._act(state) if chance else ()))]

    def _act(self, state: State) -> list[Edge]:
        placed = self._action.step
        changes = tuple(change for change in placed.changes if change.path not in state.firsts_spent)
        if firsts := tuple(change.path for change in changes if change.change.first_only):
            state = state._replace(firsts_spent=tuple(sorted(state.firsts_spent + firsts)))
        use = self._setup.use(placed, changes, self._rules.power)
        if self._step.kind == "attack":
            return self._attack(state, use)
        if self._step.kind == "save":
            return self._save(state, use)
        blow = self._setup.blows.blow(use.weapon, use.hit)
        return [
            Edge(
                self._exit(state), 1.0, with_others(blow, [(self._step.targets - 1, blow)]), (placed.source,)
            )
        ]

    def _save(self, state: State, use: Use) -> list[Edge]:
        setup, placed, pool = self._setup, self._action.step, self._rules.legendary_pool
        save = setup.step_saves[placed]
        failed, saved = setup.save_blows(self._step, use, self._rules.counting)
        others = self._step.targets - 1
        beside = [(others * save.fails, failed), (others * save.succeeds, saved)]
        failure, success = (
            Edge(self._exit(state), 1.0, with_others(blow, beside), (placed.source,))
            for blow in (failed, saved)
        )
        edges = [success.taken(save.succeeds)]
        legendary = setup.build.target.legendary_resistance
        if legendary:
            edges.append(success.taken(save.fails, spends=pool))
        if pool or not legendary:
            edges.append(failure.taken(save.fails, lacks=pool))
        return edges

    def _attack(self, state: State, use: Use) -> list[Edge]:
        rules, ranged = self._rules, self._step.ranged
        roll = net_roll(
            use.advantage or state.advantage_next or state.advantage_turn or (state.prone and not ranged),
            use.disadvantage or (state.prone and ranged),
        )
        if state.advantage_next:
            state = state._replace(advantage_next=False)
        dice = self._setup.d20s(use, roll, rules.counting)
        if rules.bountiful and not state.bountiful_spent:
            dice = dice._replace(bountiful=True)
        pool = rules.lucky_pool
        hands = [(dice._replace(lucky=True), pool, 0)] if rules.lucky else []
        if pool or not rules.lucky:
            hands.append((dice, 0, pool))
        adder = self._addition
        reach = adder.addition.max if adder and adder.addition and self._has_use(state, adder) else 0

        edges = []
        uses = (self._action.step.source,)
        for hand, has, lacks in hands:
            for rolled in self._setup.outcomes(use, hand, reach):
                self._setup.budget.charge(3 * len(rolled.chances))
                after = state._replace(bountiful_spent=True) if rolled.spends_bountiful else state
                spends = pool if rolled.spends_lucky else 0
                for outcome, chance in rolled.chances.items():
                    if isinstance(outcome, int):
                        edge = self._near_miss(after, use, outcome)
                    else:
                        edge = self._land(after, use, outcome)
                    edges.append(edge.taken(chance, uses, spends, has, lacks))
        return edges

    def _has_use(self, state: State, trigger: ReadyTrigger) -> bool:
        place = self._rules.counter.get(trigger)
        return place is None or state.used[place] < (trigger.per_turn or 0)

    def _counted(self, state: State, triggers: Sequence[ReadyTrigger]) -> State:
        used = list(state.used)
        for trigger in triggers:
            if trigger in self._rules.counter:
                used[self._rules.counter[trigger]] += 1
        return State(tuple(used), *state[1:])

    def _near_miss(self, state: State, use: Use, short_by: int) -> Edge:
        key = (state, use, short_by)
        if key not in self._near_misses:
            trigger = self._addition
            assert trigger is not None
            assert trigger.addition is not None
            self._setup.budget.charge(20)
            after = self._counted(state, [trigger])
            turns, stays = trigger.addition.at_least(short_by), trigger.addition.at_most(short_by - 1)
            rolls = [self._land(after, use, "hit", trigger.group).taken(turns)]
            if stays:
                rolls.append(self._land(after, use, "miss", trigger.group).taken(stays))
            added = self._graph.branch(rolls).taken(1.0, (trigger.path,), self._rules.pool[trigger])
            options = [
                added if pick.trigger else self._land(state, use, "miss").taken(1.0, lacks=pick.lacks)
                for pick in self._picks([trigger])
            ]
            self._near_misses[key] = self._graph.branch(options, Decision((trigger,), short_by=short_by))
        return self._near_misses[key]

    def _land(self, state: State, use: Use, outcome: Outcome, spent_group: str | None = None) -> Edge:
        key = (state, use, outcome, spent_group)
        if key not in self._landings:
            self._landings[key] = self._react(state, use, outcome, spent_group)
        return self._landings[key]

    def _react(self, state: State, use: Use, outcome: Outcome, spent_group: str | None) -> Edge:
        """The choice of triggers once the outcome is known."""
        rules, crit = self._rules, outcome == "crit"
        parts = {"miss": use.miss, "hit": use.hit, "crit": use.crit}[outcome]
        dice: Literal["once", "twice"] = "twice" if crit else "once"
        upright = not (state.prone or self._setup.build.target.prone_immune)
        used = list(state.used)
        uses: tuple[str, ...] = ()
        groups: dict[str | int, list[ReadyTrigger]] = {}
        for ready in self._triggers:
            trigger = ready.trigger
            if ready.addition or not (trigger.on == outcome or (crit and trigger.on == "hit")):
                continue
            if ready in rules.foresight:
                place = rules.counter[ready]
                if not used[place]:
                    parts, uses = (*parts, Part(ready.path, ready.damage, dice)), (*uses, ready.path)
                    used[place] = DONE if crit else WAITING
                elif crit and used[place] == WAITING:
                    parts, used[place] = (*parts, Part(ready.path, ready.damage, "again")), DONE
            elif self._has_use(state, ready) and (upright or trigger.grant != "prone"):
                groups.setdefault(ready.index if ready.group is None else ready.group, []).append(ready)
        if spent_group is not None:
            groups.pop(spent_group, None)
        hit = (state.hit or outcome != "miss") and self._action.remember_hit
        state = State(tuple(used), hit, (state.crit or crit) and self._action.remember_crit, *state[3:])

        if not groups:
            blow = self._setup.blows.blow(use.weapon, parts) if parts else None
            return Edge(self._exit(state), 1.0, blow, uses)
        picks = [self._picks(members) for members in groups.values()]
        self._setup.budget.charge(math.prod(map(len, picks)) * (15 + 2 * len(groups)))
        options = []
        for picked in itertools.product(*picks):
            chosen = sorted((pick.trigger for pick in picked if pick.trigger), key=lambda ready: ready.index)
            added = tuple(
                Part(ready.path, ready.damage, dice, ready.trigger.best_of_two)
                for ready in chosen
                if ready.damage or ready.trigger.best_of_two
            )
            edge = Edge(
                self._granted(self._counted(state, chosen), chosen),
                blow=self._setup.blows.blow(use.weapon, parts + added) if parts else None,
                uses=(*uses, *(ready.path for ready in chosen)),
                spends=sum(rules.pool[ready] for ready in chosen),
                lacks=sum(pick.lacks for pick in picked),
            )
            # On a tie, use a trigger rather than keep it, and an earlier one rather than a later.
            options.append(([*(ready.index for ready in chosen), math.inf], edge))
        options.sort(key=lambda option: option[0])
        offered = tuple(ready for members in groups.values() for ready in members)
        return self._graph.branch([edge for _, edge in options], Decision(offered, crit))

    def _picks(self, group: Sequence[ReadyTrigger]) -> list[_Pick]:
        """Triggers timed `first` go in order while they last. Then the rest, or none if all are limited."""
        picks, lacks = [], 0
        for ready in group:
            if ready.trigger.timing == "first":
                picks.append(_Pick(ready, lacks))
                if not self._rules.pool[ready]:
                    return picks
                lacks |= self._rules.pool[ready]
        picks += [_Pick(ready, lacks) for ready in group if ready.trigger.timing == "best"]
        if all(ready.limited for ready in group):
            picks.append(_Pick(None, lacks))
        return picks

    def _granted(self, state: State, triggers: Sequence[ReadyTrigger]) -> Node:
        """The target's saves against the triggers used, and what they leave."""
        states = {state: 1.0}
        for ready in triggers:
            trigger, save = ready.trigger, ready.save
            if not (trigger.grant or trigger.grant_on_save):
                continue
            self._setup.budget.charge(5 * len(states))
            grants = [
                (trigger.grant, save.fails if save else 1),
                (trigger.grant_on_save, save and save.succeeds),
            ]
            after: dict[State, float] = {}
            for (before, chance), (grant, share) in itertools.product(states.items(), grants):
                if share:
                    granted = self._grant(before, grant)
                    after[granted] = after.get(granted, 0) + chance * share
            states = after
        if len(states) == 1:
            return self._exit(*states)
        exits: dict[Node, float] = {}
        for granted, chance in states.items():
            node = self._exit(granted)
            exits[node] = exits.get(node, 0) + chance
        return self._graph.branch([Edge(node, chance) for node, chance in exits.items()]).to

    def _grant(self, state: State, grant: Grant | None) -> State:
        match grant:
            case "advantage_next":
                return state._replace(advantage_next=True)
            case "advantage_turn":
                return state._replace(advantage_turn=True)
            case "prone" if not self._setup.build.target.prone_immune:
                return state._replace(prone=True)
        return state
