"""The names of other tools' notation that is not supported."""

from collections.abc import Mapping

from calculator.display.words import Message, Words
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _

_NAMES: Mapping[str, Words] = {
    "unique": _("rerolling duplicates"),
    "matches": _("counting matching dice"),
    "margin": _("a margin of success. Subtract the target instead: 3d6-10"),
    "parity": _("counting even or odd faces. List the faces instead: 3d{0,1}"),
    "subtracted_faces": _("subtracting the faces that fail. List the faces instead: 3d{-1,-2,3,4,5,6}"),
    "reroll_and_add": _("rerolling one die and adding it. To explode each die once, write xo"),
    "rank": _("rerolling or exploding the highest or lowest dice"),
    "keep_by_face": _("keeping or dropping dice by their face. To count them, write cs"),
    "chain": _("a set number of explosions or rerolls. For one, write xo or ro"),
    "highlight": _("colouring crits and fumbles. It changes no total, so leave it out"),
    "bot_modifier": _("a chat bot's own modifier. Write ! to explode, rr to reroll, cs to count"),
    "attribute": _("a value from a character sheet. Put the number in its place"),
    "query": _("a Roll20 query. Put the answer in its place"),
    "roll_option": _("a Roll20 template or option. Leave only the roll"),
    "table": _("a rollable table. List its numbers as faces: d{1,1,2,5}"),
    "coin": _("a coin. Write d{0,1}"),
    "advantage": _("advantage as a word. Write 2d20kh, or 2d20kl for disadvantage"),
    "remainder": _("a sign for the remainder. Write mod(a, b)"),
    "range": _("a range of faces. List them in braces: d{2,3,4}"),
    "anydice": _("AnyDice's language. Write the roll alone, as in 4d6kh3"),
    "target": _("a target in words. Write a test: 1d20+5 >= 15"),
    "rule_in_words": _("a rule in words or in H and L. Write 4d6dl1, 2d20kh, 2d6ro1 or 1d6!"),
    "late_modifier": _("a rule after a label. Put the label last: 2d6kh1[fire]"),
    "program_sign": _("a sign of another language. Write >=, <=, and, or, if(test, a, b)"),
    "rounding": _("a spreadsheet's rounding. Write floor(x) to round down, or ceil(x) to round up"),
    "repeat": _("repeating a roll. Write it once"),
    "set": _("a set in round brackets. Use braces: {1d4,2}kh1"),
    "group_rule": _("rerolling, bounding or exploding a whole group. Write it on the dice"),
    "kept_explosions": _("keeping and counting dice that explode singly. Write !! to add them up first"),
}


def _refusal(name: Words) -> Message:
    return lambda values: (
        gettext("“%(found)s” at character %(position)s is not supported: %(name)s.")
        % {
            **values,
            "name": name,
        }
    )


UNSUPPORTED = {f"unsupported_{key}": _refusal(name) for key, name in _NAMES.items()}
