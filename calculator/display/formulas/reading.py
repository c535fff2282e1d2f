"""A formula said back in words, so that the player sees how it was understood."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from django.utils.translation import ngettext, pgettext, pgettext_lazy

from calculator.display.formulas.messages import DAMAGE_TYPE_NAMES, MATERIAL_NAMES
from calculator.display.numbers import number, plain
from calculator.display.words import Words
from calculator.translating import gettext as _
from calculator.translating import gettext_lazy
from rules.dice import Formula, Term
from rules.dice.die import matching
from rules.dice.limits import MOST_SIDES
from rules.dice.notation import notation
from rules.dice.operators import TESTS
from rules.dice.tree import (
    FATE,
    Call,
    Decimal,
    Dice,
    Explosion,
    Expression,
    Faces,
    Group,
    Keep,
    Number,
    Pick,
    Pooled,
    Product,
    Sum,
    Tally,
    Variable,
    added,
    bare,
    has_dice,
)

_COUNTS: Mapping[int, Words] = {
    1: pgettext_lazy("number of dice", "one"),
    2: pgettext_lazy("number of dice", "two"),
    3: pgettext_lazy("number of dice", "three"),
    4: pgettext_lazy("number of dice", "four"),
    5: pgettext_lazy("number of dice", "five"),
    6: pgettext_lazy("number of dice", "six"),
    7: pgettext_lazy("number of dice", "seven"),
    8: pgettext_lazy("number of dice", "eight"),
    9: pgettext_lazy("number of dice", "nine"),
    10: pgettext_lazy("number of dice", "ten"),
}
# The first half of "six-sided".
_SIDES: Mapping[int, Words] = {
    4: pgettext_lazy("number of sides", "four"),
    6: pgettext_lazy("number of sides", "six"),
    8: pgettext_lazy("number of sides", "eight"),
    10: pgettext_lazy("number of sides", "ten"),
    12: pgettext_lazy("number of sides", "twelve"),
    20: pgettext_lazy("number of sides", "twenty"),
}
_FACES: Mapping[str, Words] = {
    "=": "%s",
    "<>": gettext_lazy("anything but %s"),
    "<": gettext_lazy("less than %s"),
    "<=": gettext_lazy("%s or less"),
    ">": gettext_lazy("more than %s"),
    ">=": gettext_lazy("%s or more"),
}
_CALLS: Mapping[str, Words] = {
    "=": gettext_lazy("whether %(a)s equals %(b)s"),
    "<>": gettext_lazy("whether %(a)s differs from %(b)s"),
    "<": gettext_lazy("whether %(a)s is less than %(b)s"),
    "<=": gettext_lazy("whether %(a)s is at most %(b)s"),
    ">": gettext_lazy("whether %(a)s is more than %(b)s"),
    ">=": gettext_lazy("whether %(a)s is at least %(b)s"),
    "and": gettext_lazy("both %(a)s and %(b)s"),
    "or": gettext_lazy("at least one of %(a)s and %(b)s"),
    "not": gettext_lazy("the opposite of %(a)s"),
    "if": gettext_lazy("%(a)s: if so, %(b)s; if not, %(c)s"),
    "floor": gettext_lazy("%(a)s, rounded down"),
    "ceil": gettext_lazy("%(a)s, rounded up"),
    "round": gettext_lazy("%(a)s, rounded to the nearest, halves up"),
    "abs": gettext_lazy("%(a)s, without its sign"),
    "mod": gettext_lazy("the remainder of %(a)s divided by %(b)s"),
    "^": gettext_lazy("%(a)s to the power of %(b)s"),
}
# What takes brackets among other words.
_PHRASES = (Pick, Call, Group, Pooled)


def reading(formula: Formula) -> str:
    """`2d6ro<=2+4` is "two six-sided dice, reroll 1-2 once, plus 4"."""
    is_alone = len(formula.terms) == 1 and formula.terms[0].sign > 0
    words = _summed(
        (term.sign, _labelled(term, _words(term.node) if is_alone else _bracketed(term.node, Product)))
        for term in formula.terms
    )
    tree = bare(formula.tree)
    return _("%s: 1 if so, 0 if not") % words if isinstance(tree, Call) and tree.name in TESTS else words


def _labelled(term: Term, words: str) -> str:
    names = [MATERIAL_NAMES.get(term.material or ""), DAMAGE_TYPE_NAMES.get(term.damage_type or "")]
    label = ", ".join(str(name) for name in names if name)
    return f"{words} [{label}]" if label else words


def _summed(parts: Iterable[tuple[int, str]]) -> str:
    return ", ".join(
        _("minus %s") % words if sign < 0 else _("plus %s") % words if at else words
        for at, (sign, words) in enumerate(parts)
    )


def _words(node: Expression) -> str:
    match bare(node):
        case Number(value) | Decimal(value):
            return number(value, 9, trim=True) if value % 1 else plain(value)
        case Dice() as dice:
            return ", ".join([_pool(dice), *_rules(dice), *_tally(dice.tally)])
        case Sum(parts):
            return _summed((sign, _bracketed(part, Sum, Product)) for sign, part in parts)
        case Product() as product:
            return _product(product)
        case Pick(options, highest):
            return (_("the highest of: %s") if highest else _("the lowest of: %s")) % _listed(options)
        case Group(options, tally):
            totals = _("the totals of (%s)") % _listed(options)
            return ", ".join([totals, *(list(_tally(tally)) or [_("added up")])])
        case Pooled() as pooled:
            return _pooled(pooled)
        case Call(name, arguments):
            return str(_CALLS[name]) % dict(zip("abc", map(_operand, arguments), strict=False))
    return notation(node)


def _bracketed(node: Expression, *kinds: type) -> str:
    return f"({_words(node)})" if isinstance(bare(node), (*kinds, *_PHRASES)) else _words(node)


def _operand(node: Expression) -> str:
    return _words(node) if isinstance(bare(node), Number | Decimal | Variable) else f"({_words(node)})"


def _listed(options: Sequence[Expression]) -> str:
    return "; ".join(map(_bracketed, options))


def _product(product: Product) -> str:
    sides = {"left": _bracketed(product.left, Sum), "right": _bracketed(product.right, Sum, Product)}
    if has_dice(product.right):
        # Russian cannot put dice straight after "times" or "by": they would need another case.
        return {
            "*": pgettext("by a roll", "%(left)s, times %(right)s"),
            "/": pgettext("by a roll", "%(left)s, divided by %(right)s and rounded down"),
            "÷": pgettext("by a roll", "%(left)s, divided by %(right)s"),
        }[product.operator] % sides
    return {
        "*": _("%(left)s, times %(right)s"),
        "/": _("%(left)s, divided by %(right)s and rounded down"),
        "÷": _("%(left)s, divided by %(right)s"),
    }[product.operator] % sides


def _pooled(pooled: Pooled) -> str:
    pools = [part for _sign, part in added(pooled.inner) if isinstance(part, Dice)]
    numbers = [(sign, _operand(part)) for sign, part in added(pooled.inner) if not isinstance(part, Dice)]
    dice, tally = _("the single dice of (%s)") % _listed(pools), _tally(pooled.tally)
    if pooled.tally.successes and numbers:
        return ", ".join([_("%s on each") % _summed([(1, dice), *numbers]), *tally])
    return _summed([(1, ", ".join([dice, *tally])), *numbers])


def _pool(dice: Dice) -> str:
    # A count that is not a plain number takes the form for "many".
    count = dice.count.value if isinstance(dice.count, Number) else 5
    names = {"count": _spelt(dice.count, _COUNTS, "%s")}
    if dice.sides == FATE:
        return ngettext("%(count)s Fate die", "%(count)s Fate dice", count) % names
    if isinstance(dice.sides, tuple):
        names["faces"] = ", ".join(map(plain, dice.sides))
        return (
            ngettext("%(count)s die with faces (%(faces)s)", "%(count)s dice with faces (%(faces)s)", count)
            % names
        )
    if has_dice(dice.sides):
        names["sides"] = _words(dice.sides)
        return (
            ngettext(
                "%(count)s die with rolled sides (%(sides)s)",
                "%(count)s dice with rolled sides (%(sides)s)",
                count,
            )
            % names
        )
    names["sides"] = _spelt(dice.sides, _SIDES, pgettext("number of sides", "%s"))
    if has_dice(dice.count):
        return _("as many %(sides)s-sided dice as %(count)s shows") % names
    return ngettext("%(count)s %(sides)s-sided die", "%(count)s %(sides)s-sided dice", count) % names


def _rules(dice: Dice) -> Iterator[str]:
    rules = dice.rules
    if faces := _faces_of(dice, rules.reroll):
        yield (
            _("reroll %s until another face comes up") if rules.reroll_repeats else _("reroll %s once")
        ) % faces
    if rules.minimum is not None:
        yield _("count a face below %(minimum)s as %(minimum)s") % {"minimum": rules.minimum}
    if rules.maximum is not None:
        yield _("count a face above %(maximum)s as %(maximum)s") % {"maximum": rules.maximum}
    if rules.explosion:
        yield from _explosion(dice, rules.explosion)


def _explosion(dice: Dice, explosion: Explosion) -> Iterator[str]:
    faces = _faces_of(dice, explosion.faces)
    if explosion.faces and not faces:
        return
    when = _("on %s") % faces if faces else _("on the top face")
    if dice.tally.successes and dice.rules.explodes_singly:
        yield _("%s roll one more die") % when
    else:
        yield _("%s roll again and add") % when
    if explosion.once:
        yield _("but only once")
    if explosion.penetrates:
        yield _("count each extra roll as 1 less")


def _tally(tally: Tally) -> Iterator[str]:
    yield from map(_kept, tally.keeps)
    if tally.successes:
        yield _("count those that show %s") % _test(tally.successes)
    if tally.failures:
        yield _("take one off for each that shows %s") % _test(tally.failures)


def _spelt(amount: Expression, words: Mapping[int, Words], otherwise: str) -> str:
    if isinstance(amount, Number):
        return str(words.get(amount.value) or otherwise % plain(amount.value))
    return otherwise % _operand(amount)


def _test(faces: Faces) -> str:
    return str(_FACES[faces.comparison]) % (
        plain(faces.number) if isinstance(faces.number, int) else _operand(faces.number)
    )


def _faces_of(dice: Dice, tests: Sequence[Faces]) -> str:
    """The faces themselves where they are known, and otherwise the tests."""
    if not tests:
        return ""
    is_known = all(isinstance(test.number, int) for test in tests)
    if not (is_known and isinstance(dice.sides, Number) and dice.sides.value <= MOST_SIDES):
        return _either([_test(test) for test in tests])
    faces = range(1, dice.sides.value + 1)
    chosen = matching(faces, tests)
    runs = [list(run) for passes, run in groupby(faces, lambda face: chosen >> face - 1 & 1) if passes]
    return _either([f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs]) if runs else ""


def _either(items: Sequence[str]) -> str:
    *first, last = items
    return _("%(some)s or %(last)s") % {"some": ", ".join(first), "last": last} if first else last


def _kept(keep: Keep) -> str:
    count = keep.number if isinstance(keep.number, int) else 5
    named = {"number": keep.number if isinstance(keep.number, int) else _operand(keep.number)}
    if count == 1:
        which = (
            pgettext("of the dice", "the highest") if keep.highest else pgettext("of the dice", "the lowest")
        )
    elif keep.highest:
        which = ngettext("the highest %(number)s", "the highest %(number)s", count) % named
    else:
        which = ngettext("the lowest %(number)s", "the lowest %(number)s", count) % named
    return (_("drop %s") if keep.drops else _("keep %s")) % which
