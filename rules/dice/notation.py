"""Tree to text, in one plain spelling. Labels are left out."""

from rules.dice.tree import Dice, Node, Number, Pick, Printed, Product, Sum, Typed, Variable, bare


def notation(node: Node) -> str:
    match node:
        case Number(value):
            return str(value)
        case Variable(name):
            return f"@{name}"
        case Typed(inner) | Printed(inner):
            return notation(inner)
        case Sum(parts):
            text = "".join(f" {'+' if sign > 0 else '−'} {_bracketed(part, Sum)}" for sign, part in parts)
            return text[3:] if parts[0][0] > 0 else f"−{text[3:]}"
        case Product(left, operator, right):
            return f"{_bracketed(left, Sum)} {operator.replace('*', '×')} {_bracketed(right, Sum, Product)}"
        case Pick(options, highest):
            return f"{'max' if highest else 'min'}({', '.join(map(notation, options))})"
        case Dice(count, _, _, keep):
            kept = f"{'d' if keep.drops else 'k'}{'h' if keep.highest else 'l'}{keep.number}" if keep else ""
            return _amount(count) + one_die(node) + kept


def one_die(dice: Dice) -> str:
    """`d6ro<=2` for `4d6ro<=2kh3`."""
    rules = dice.rules
    reroll = "rr" if rules.reroll_repeats else "ro"
    rerolls = "".join(f"{reroll}{faces.comparison.lstrip('=')}{faces.number}" for faces in rules.reroll)
    minimum = "" if rules.minimum is None else f"min{rules.minimum}"
    return f"d{_amount(dice.sides)}{rerolls}{minimum}{'!' * rules.explodes}"


def _amount(node: Node) -> str:
    return _bracketed(node, Variable, Sum, Product, Pick)


def _bracketed(node: Node, *kinds: type) -> str:
    return f"({notation(node)})" if isinstance(bare(node), kinds) else notation(node)
