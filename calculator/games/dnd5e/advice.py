"""Results as sentences: the best play, the power attack, and why the two countings differ."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace

from calculator.display.blocks import Block, Table, Text
from calculator.display.numbers import number
from calculator.display.words import Words
from calculator.games.dnd5e.words import in_runs, span
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.dnd5e import PowerAttack, Result, Tactic, Tactics
from rules.dnd5e.results import Named, Used

NameOf = Callable[[Named], str]

_OCCASIONS: Mapping[str, Words] = {
    "before_fight": _("Before each fight: %(what)s."),
    "turn": _("Whenever you can: %(what)s."),
    "any_hit": _("On any hit: %(what)s."),
    "hit": _("On a hit that is no crit: %(what)s."),
    "crit": _("On a crit: %(what)s."),
    "miss": _("On a miss: %(what)s."),
}
_UNLESS: Mapping[str, Words] = {
    "concentrating": _("Not while you are concentrating."),
    "on": _("Not again while it is in effect."),
    "renewed": _("Not if it has already taken effect this turn."),
}
_CLASSIC_ASSUMES: Mapping[str, Words] = {
    "once_per_turn": _("puts once-a-turn damage on a crit as if you could foresee it"),
    "bountiful": _("allows Bountiful Luck on every roll, not once a round"),
    "lucky": _("allows Lucky on every roll, not a few times a fight"),
    "half_damage": _("does not round half damage down"),
}


def advice_blocks(tactics: Tactics, name_of: NameOf, has_options: bool) -> list[Block]:
    """The rules in their order of precedence, then what they yield."""
    blocks: list[Block] = []
    rules = _joined(tactics.rules)
    for number_of_rule, rule in enumerate(rules, 1):
        said = " ".join([_what(rule, name_of), *_conditions(rule, name_of, has_options)])
        blocks.append(Text(f"{number_of_rule}. {said}"))
        if _timing(rule, name_of) is None:
            blocks.append(_timetable(rule, name_of))
    if not blocks:
        blocks.append(Text(gettext("Nothing that there is to choose adds damage here, so pass it all.")))
    elif any(rule.gives_way_to for rule in rules):
        hint = gettext("Where two of these exclude each other, the earlier one wins.")
        blocks.append(Text(hint, "hint"))
    return [*blocks, Text(_yield(tactics), "hint")]


def _joined(rules: Sequence[Tactic]) -> list[Tactic]:
    """Neighbours that exclude each other and ask the same are told as one list."""
    joined: list[Tactic] = []
    run: list[int] = []
    for at, rule in enumerate(rules):
        if run and set(run) <= set(rule.gives_way_to) and _asked(rule) == _asked(joined[-1]):
            rivals = {*joined[-1].gives_way_to, *rule.gives_way_to} - set(run)
            joined[-1] = replace(rule, uses=(*joined[-1].uses, *rule.uses), gives_way_to=tuple(rivals))
            run.append(at)
        else:
            joined.append(rule)
            run = [at]
    return joined


def _asked(rule: Tactic) -> Tactic:
    return replace(rule, uses=(), gives_way_to=())


def _used(used: Used, name_of: NameOf) -> str:
    if used.paid_from is None:
        return name_of(used)
    return gettext("%(name)s, spending %(pool)s") % {"name": name_of(used), "pool": name_of(used.paid_from)}


def _what(rule: Tactic, name_of: NameOf) -> str:
    names = list(dict.fromkeys(_used(used, name_of) for used in rule.uses))
    what = "; ".join(names)
    if names[1:]:
        what = gettext("the first at hand of %(names)s") % {"names": what}
    return str(_OCCASIONS[rule.occasion]) % {"what": what}


def _conditions(rule: Tactic, name_of: NameOf, has_options: bool) -> Iterator[str]:
    if rule.short_by is not None:
        yield gettext("Only if the roll is short by %(number)s or less.") % {"number": rule.short_by}
    if rule.from_attack > 1:
        of_action = gettext("Only from attack %(number)s of an action on.")
        text = of_action if has_options else gettext("Only from attack %(number)s of the turn on.")
        yield text % {"number": rule.from_attack}
    if rule.to_attack:
        of_action = gettext("Not after attack %(number)s of an action.")
        text = of_action if has_options else gettext("Not after attack %(number)s of the turn.")
        yield text % {"number": rule.to_attack}
    if rule.not_during:
        yield gettext("Not during %(name)s.") % {"name": name_of(rule.not_during)}
    if rule.unless:
        yield str(_UNLESS[rule.unless])
    timing = _timing(rule, name_of)
    if timing is not None:
        yield from timing
    elif rule.pools:
        text = gettext(
            "Only with more uses of %(pools)s left than the table shows; never where it has a dash."
        )
        yield text % {"pools": _pools(rule, name_of)}
    else:
        yield gettext("Only in the rounds that the table marks.")


def _pools(rule: Tactic, name_of: NameOf) -> str:
    return " + ".join(map(name_of, rule.pools))


def _timing(rule: Tactic, name_of: NameOf) -> list[str] | None:
    """When to do it and what to keep, in sentences. None if that takes a table."""
    fights = [at for at, row in enumerate(rule.keep, 1) if any(keep is not None for keep in row)]
    rounds = [at for at, each in enumerate(zip(*rule.keep, strict=True), 1) if set(each) != {None}]
    by_fight = [{rule.keep[fight - 1][at - 1] for at in rounds} for fight in fights]
    if any(len(kept) > 1 for kept in by_fight):
        return None
    said = []
    if len(rounds) < len(rule.keep[0]):
        text = gettext("Only in rounds %(numbers)s.") if rounds[1:] else gettext("Only in round %(numbers)s.")
        said.append(text % {"numbers": in_runs(rounds)})
    if len(fights) < len(rule.keep):
        text = gettext("Only in fights %(numbers)s.") if fights[1:] else gettext("Only in fight %(numbers)s.")
        said.append(text % {"numbers": in_runs(fights)})
    kept = [keep or 0 for (keep,) in by_fight]
    if len(set(kept)) > 1:
        text = gettext("Only with more uses of %(pools)s left than this: %(numbers)s.")
        in_fight = gettext("%(kept)s in fight %(fight)s")
        numbers = ", ".join(
            in_fight % {"kept": keep, "fight": at} for at, keep in zip(fights, kept, strict=True)
        )
        said.append(text % {"pools": _pools(rule, name_of), "numbers": numbers})
    elif any(kept):
        text = gettext("Only with more uses of %(pools)s left than %(number)s.")
        said.append(text % {"pools": _pools(rule, name_of), "number": kept[0]})
    return said


def _timetable(rule: Tactic, name_of: NameOf) -> Table:
    def cell(keep: int | None) -> str:
        return "—" if keep is None else str(keep) if rule.pools else gettext("yes")

    caption = (
        gettext("More uses of %(pools)s than this must be left") if rule.pools else gettext("When to do it")
    )
    head = [gettext("Round"), *map(str, range(1, len(rule.keep[0]) + 1))]
    rows = [
        [gettext("Fight %(number)s") % {"number": at}, *map(cell, row)] for at, row in enumerate(rule.keep, 1)
    ]
    return Table(caption % {"pools": _pools(rule, name_of)}, head, rows)


def _yield(tactics: Tactics) -> str:
    figures = {"dpr": number(tactics.dpr), "best": number(tactics.best)}
    if figures["dpr"] == figures["best"] or tactics.dpr > tactics.best:
        return gettext("Played so, the build deals %(dpr)s a round at the table.") % figures
    text = gettext(
        "Played so, the build deals %(dpr)s a round at the table. "
        "A player who weighed every choice would deal %(best)s."
    )
    return text % figures


def ac_ranges(ranges: Sequence[tuple[int, int]]) -> str:
    return ", ".join(span(low, high) for low, high in ranges)


def power_attack_in_words(power: PowerAttack, ac: int) -> str:
    figures = {"on": number(power.on), "off": number(power.off), "ac": ac}
    if power.used:
        text = gettext(
            "The power attack is used: at AC %(ac)s it deals %(on)s a round, against %(off)s without."
        )
    else:
        text = gettext(
            "The power attack is not used: at AC %(ac)s it deals %(on)s a round, against %(off)s without."
        )
    sentences = [text % figures]
    if power.better_at:
        sentences.append(gettext("It gains at AC %(ranges)s.") % {"ranges": ac_ranges(power.better_at)})
    elif power.better_at is not None:
        sentences.append(gettext("It gains at no AC."))
    return " ".join(sentences)


def countings_in_words(result: Result) -> str:
    reasons = "; ".join(str(_CLASSIC_ASSUMES[reason]) for reason in result.counting_differs)
    words = {"classic": number(result.dpr_classic), "table": number(result.dpr_table), "reasons": reasons}
    return (
        gettext("Classic counting gives %(classic)s, against %(table)s at the table, because it %(reasons)s.")
        % words
    )
