"""Random formulas, each with the same roll written in icepool."""

import operator

import icepool
from hypothesis import strategies as st

from rules.budget import Budget
from rules.dice import parse

COMPARISONS = {"": operator.eq, "<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge}
OPERATORS = {"+": operator.add, "-": operator.sub, "*": operator.mul}


def roll(text, **variables):
    return parse(text).distribution(variables, Budget())


@st.composite
def pools(draw, most_dice=5, most_sides=8):
    count, sides = draw(st.integers(1, most_dice)), draw(st.integers(2, most_sides))
    text, die = f"{count}d{sides}", icepool.d(sides)
    if kind := draw(st.sampled_from(["", "ro", "rr"])):
        comparison, number = draw(st.sampled_from(list(COMPARISONS))), draw(st.integers(1, sides))
        faces = [face for face in range(1, sides + 1) if COMPARISONS[comparison](face, number)]
        if kind == "ro" and len(faces) == sides:
            # icepool cannot reroll every face; done once, that changes nothing.
            text += f"{kind}{comparison}{number}"
        elif len(faces) < sides:
            text += f"{kind}{comparison}{number}"
            die = die.reroll(faces, depth=1 if kind == "ro" else "inf")
    if minimum := draw(st.sampled_from([0, 0, 2, 3])):
        text, die = f"{text}min{minimum}", die.clip(minimum, None)
    keep, number = draw(st.sampled_from(["", "kh", "kl", "dh", "dl"])), draw(st.integers(1, count))
    if not keep:
        return text, count @ die
    kept = number if keep[0] == "k" else count - number
    pool = die.pool(count)
    return f"{text}{keep}{number}", (pool.highest(kept) if keep in ("kh", "dl") else pool.lowest(kept)).sum()


@st.composite
def _joined(draw, parts):
    (left, a), (right, b) = draw(parts), draw(parts)
    sign = draw(st.sampled_from(["+", "-", "*", "/", "max", "min", "negate"]))
    if sign in ("max", "min"):
        return f"{sign}({left},{right})", (icepool.highest if sign == "max" else icepool.lowest)(a, b)
    if sign == "/" and 0 not in b:
        return f"({left})/({right})", a // b
    if sign in OPERATORS and max(map(abs, a.outcomes())) * max(map(abs, b.outcomes())) < 5000:
        return f"({left}){sign}({right})", OPERATORS[sign](a, b)
    return f"-({left})", -a


_numbers = st.integers(-9, 9).map(lambda number: (str(number), icepool.Die([number])))
formulas = st.recursive(pools(4, 6) | _numbers, _joined, max_leaves=4)
