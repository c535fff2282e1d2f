"""What a fight has to keep track of."""

from typing import NamedTuple

from rules.dnd5e.fields import Counting
from rules.dnd5e.graph import Pools
from rules.dnd5e.schedule import Ahead, Schedule
from rules.dnd5e.setup import ReadyTrigger

# A trigger counted with foresight is unused (0), waiting for a later crit, or done.
WAITING, DONE = 1, 2


class State(NamedTuple):
    """What is true between two actions, apart from the per-fight pools."""

    used: tuple[int, ...]
    """This turn's uses of each trigger that can run out in a turn."""
    hit: bool = False
    crit: bool = False
    advantage_next: bool = False
    bountiful_spent: bool = False
    firsts_spent: tuple[str, ...] = ()
    advantage_turn: bool = False
    prone: bool = False
    skipping: bool = False


def has_foresight(ready: ReadyTrigger, schedule: Schedule) -> bool:
    """Classic counting lets such a trigger (Sneak Attack) count as a crit if the turn has one."""
    trigger = ready.trigger
    return (
        (trigger.on, trigger.timing, ready.per_turn, ready.per_fight) == ("hit", "best", 1, None)
        and ready.damage is not None
        and not (trigger.best_of_two or trigger.grant or trigger.grant_on_save)
        and ready.group is None
        and schedule.runs_out_in_a_turn(ready)
    )


class FightRules:
    """What holds for a whole fight: its counting, its power attack, and which uses have to be counted."""

    def __init__(self, schedule: Schedule, counting: Counting, power: bool) -> None:
        self.setup = setup = schedule.setup
        self.counting = counting
        self.power = power
        luck, table = setup.build.luck, counting == "table"
        self.bountiful = table and luck.bountiful
        self.lucky = table and luck.lucky and luck.lucky_points > 0
        self.foresight = {t for t in setup.triggers if not table and has_foresight(t, schedule)}
        counted = [trigger for trigger in setup.triggers if schedule.runs_out_in_a_turn(trigger)]
        self.counter = {trigger: place for place, trigger in enumerate(counted)}

        self.pools = pools = Pools(setup.budget)
        self.pool = {
            t: pools.add(t.per_fight, schedule.most_uses(t), f"{t.path}.per_fight") for t in setup.triggers
        }
        points = luck.lucky_points if self.lucky else None
        self.lucky_pool = pools.add(points, schedule.count("attack"), "luck.lucky_points")
        legendary = setup.build.target.legendary_resistance or None
        self.legendary_pool = pools.add(legendary, schedule.count("save"), "target.legendary_resistance")

    def carried(self, state: State, ahead: Ahead) -> State:
        """Forgetting whatever no later action asks about merges states."""
        used = tuple(
            state.used[place] * (trigger in ahead.triggers) for trigger, place in self.counter.items()
        )
        if ahead.ends_round:
            return State(used, advantage_next=state.advantage_next)
        if ahead.ends_turn:
            return state._replace(used=used, advantage_turn=False, prone=False)
        return State(used, *state[1:])
