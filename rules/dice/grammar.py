"""Text to tree."""

import re
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from lark import Lark, Token, Transformer, UnexpectedInput, UnexpectedToken, v_args

from rules.dice import limits
from rules.dice.damage_types import ANY_TYPE, damage_type_named
from rules.dice.tree import (
    Dice,
    DieRules,
    Faces,
    Keep,
    Node,
    Number,
    Pick,
    Printed,
    Product,
    Sum,
    Typed,
    Variable,
    has_dice,
)
from rules.errors import RuleError

# The lexer offers only the tokens that the parser can take next, which tells 2k6 from 4d6k3.
# PLAIN_DICE adds nothing to the language: it reads the commonest dice in one step instead of five.
GRAMMAR = rf"""
?start: _COMMAND? sum _FULL_STOP?
?sum: product (SIGN product)*
?product: signed | product (TIMES | OVER) signed -> product
?signed: labelled | SIGN signed -> sign
?labelled: atom | labelled (LABEL | TYPE) -> label | TYPE stat_block -> type_first
?atom: amount
     | [amount] _D sides modifier* -> dice
     | PLAIN_DICE modifier* -> plain_dice
     | stat_block
     | "[[" sum "]]"
     | PICK "(" sum (_COMMA sum)+ ")" -> pick
     | "{{" sum (_COMMA sum)* "}}" keep -> group
stat_block: NUMBER "(" sum ")"
?amount: NUMBER -> number | VARIABLE -> variable | "(" sum ")"
?sides: NUMBER -> number | VARIABLE -> variable | "(" sum ")" | "%" -> percentile
?modifier: keep | REROLL [COMPARISON] NUMBER -> modifier | MINIMUM NUMBER -> modifier | EXPLODE -> modifier
keep: KEEP [NUMBER] -> modifier

_COMMAND: /[\/!]r(oll)?|(hit|попадание)\s*:/i
_FULL_STOP: /\.(?=\s*$)/
_COMMA: /[,;]/
_D: /[dkкд]/i
PLAIN_DICE.2: /\d+[dkкд]\d+/i
SIGN: /[-+−–—‑]|plus|плюс/i
TIMES: /[*×·]|[xх](?=\s*[\d(@dkкд])/i
OVER: /[\/÷]/
PICK: /max|min/i
KEEP: /k[hl]?|d[hl]/i
REROLL: /r[or]?/i
COMPARISON: /[<>]=?|[=≤≥]/
MINIMUM: /min?/i
EXPLODE: "!"
NUMBER: /\d+/
VARIABLE: /@[^\W\d]\w*/
LABEL: /\[[^\[\]]*\]/
TYPE.2: /{ANY_TYPE}/i
%ignore /[\s\u200b\u200e\u200f\u2060\ufeff]+/
"""

_SIGNS = {"≤": "<=", "≥": ">=", None: "="}
_LABEL = re.compile(r"(?<!\[)\[[^\[\]]*\]")
_BRACKET = re.compile(r"(?P<opens>[({]|\[\[)|[)}]|\]\]")
_DIGITS = re.compile(r"\d+")
_PLAIN_TERM = re.compile(r"([-+]?)(\d+)(?:[dк](\d+))?")
_PLAIN_SUM = re.compile(r"\d+([dк]\d+)?([-+]\d+([dк]\d+)?)*")
_FRACTION = re.compile(r"(?<=\d)[.,]\d")
_SECOND_DIE = re.compile(r"[dкд]\d+", re.IGNORECASE)
_NO_RULES = DieRules()
Modifier = tuple[Token | None, ...]


def _sign(token: Token) -> int:
    return -1 if token in "-−–—‑" else 1


def _position(token: Token) -> int:
    return (token.start_pos or 0) + 1


def _keep(word: Token, number: Token | None) -> Keep:
    return Keep(int(number or 1), highest=not word.lower().endswith("l"), drops=word[0] in "dD")


def _number(digits: str) -> Node:
    if int(digits) > limits.LARGEST_VALUE:
        raise RuleError("value_too_large", limit=limits.LARGEST_VALUE)
    return Number(int(digits))


def _dice(count: Node, sides: Node, modifiers: Sequence[Any]) -> Node:
    if has_dice(count) or has_dice(sides):
        raise RuleError("dice_in_count")
    rules, keep, seen = _NO_RULES, None, set()
    for word, *operands in modifiers:
        repeats = word.lower() == "rr"
        # Several rerolls of one kind name more faces: 2d6ro1ro2.
        if word.type in seen and not (word.type == "REROLL" and repeats == rules.reroll_repeats):
            raise RuleError("repeated_modifier", position=_position(word), found=str(word))
        seen.add(word.type)
        if word.type == "KEEP":
            keep = _keep(word, *operands)
        elif word.type == "REROLL":
            comparison, number = operands
            faces = Faces(str(_SIGNS.get(comparison, comparison)), int(number), bare=len(word) == 1)
            rules = replace(rules, reroll=(*rules.reroll, faces), reroll_repeats=repeats)
        elif word.type == "EXPLODE":
            rules = replace(rules, explodes=True)
        elif int(operands[0]) > limits.MOST_SIDES:
            raise RuleError("minimum_too_high", limit=limits.MOST_SIDES)
        else:
            rules = replace(rules, minimum=int(operands[0]))
    return Dice(count, sides, rules, keep)


@v_args(inline=True)
class _Builder(Transformer[Token, Node]):
    def number(self, digits: Token) -> Node:
        return _number(digits)

    def percentile(self) -> Node:
        return Number(100)

    def variable(self, name: Token) -> Node:
        return Variable(name[1:].lower())

    def sum(self, first: Node, *rest: Any) -> Node:
        return Sum(((1, first), *zip(map(_sign, rest[::2]), rest[1::2], strict=True)))

    def product(self, left: Node, operator: Token, right: Node) -> Node:
        return Product(left, "*" if operator.type == "TIMES" else "/", right)

    def sign(self, sign: Token, node: Node) -> Node:
        if _sign(sign) > 0:
            return node
        return node.parts[0][1] if isinstance(node, Sum) and len(node.parts) == 1 else Sum(((-1, node),))

    def label(self, node: Node, text: Token) -> Node:
        damage_type = damage_type_named(text.strip("[]"))
        return Typed(node, damage_type) if damage_type else node

    def type_first(self, text: Token, node: Node) -> Node:
        """Russian stat blocks say «Колющий урон 5 (1к6 + 2)»."""
        return self.label(node, text)

    def stat_block(self, average: Token, node: Node) -> Node:
        if not has_dice(node):
            raise RuleError("missing_operator", position=_position(average) + len(average))
        return Printed(node, int(average))

    def pick(self, name: Token, *options: Node) -> Node:
        return Pick(options, highest=name.lower() == "max")

    def group(self, *parts: Any) -> Node:
        *options, modifier = parts
        keep = _keep(*modifier)
        if (len(options) - keep.number if keep.drops else keep.number) != 1:
            raise RuleError("group_keeps_one", position=_position(modifier[0]))
        return Pick(tuple(options), highest=keep.highest != keep.drops)

    def modifier(self, *tokens: Token | None) -> Modifier:
        return tokens

    def plain_dice(self, written: Token, *modifiers: Any) -> Node:
        count, sides = _DIGITS.findall(written)
        return _dice(_number(count), _number(sides), modifiers)

    def dice(self, count: Node | None, sides: Node, *modifiers: Any) -> Node:
        return _dice(count or Number(1), sides, modifiers)


@cache
def _parser() -> Lark:
    return Lark(GRAMMAR, parser="lalr", transformer=_Builder())


def read(text: str) -> Node:
    """Positions in refusals count characters from 1."""
    if len(text) > limits.MOST_CHARACTERS:
        raise RuleError("formula_too_long", limit=limits.MOST_CHARACTERS)
    if not text.strip():
        raise RuleError("formula_empty")
    if _PLAIN_SUM.fullmatch(text):
        return _plain_sum(text)
    unclosed = _open_brackets(text) if _BRACKET.search(text) else []
    try:
        tree: Any = _parser().parse(text)
    except UnexpectedInput as error:
        raise _refusal(text, error, unclosed) from None
    node: Node = tree
    return node


def _plain_sum(text: str) -> Node:
    """Most of a build's formulas are like `1d8+4`. This gives the parser's tree in a fifth of its time."""
    parts: list[tuple[int, Node]] = [
        (
            -1 if sign == "-" else 1,
            Dice(_number(count), _number(sides), _NO_RULES, None) if sides else _number(count),
        )
        for sign, count, sides in _PLAIN_TERM.findall(text)
    ]
    return Sum(tuple(parts)) if len(parts) > 1 else parts[0][1]


def _open_brackets(text: str) -> list[int]:
    """Where the brackets that are never closed stand. Refuses brackets that go too deep."""
    opened = []
    for bracket in _BRACKET.finditer(_LABEL.sub(lambda label: " " * len(label[0]), text)):
        if bracket["opens"]:
            opened.append(bracket.start() + 1)
            if len(opened) > limits.MOST_DEPTH:
                raise RuleError("brackets_too_deep", limit=limits.MOST_DEPTH)
        elif opened:
            opened.pop()
    return opened


def _refusal(text: str, error: UnexpectedInput, unclosed: list[int]) -> RuleError:
    if isinstance(error, UnexpectedToken) and error.token.type == "$END":
        if unclosed:
            return RuleError("unclosed_bracket", position=unclosed[-1])
        return RuleError("formula_unfinished", position=len(text.rstrip()) + 1, after=text.strip()[-12:])
    start = error.pos_in_stream or 0
    if _FRACTION.match(text, start):
        return RuleError("fraction_in_formula", position=start + 1)
    if text[:start].rstrip()[-1:].isdecimal():
        if text[start].isdecimal():
            return RuleError("missing_operator", position=start + 1)
        if die := _SECOND_DIE.match(text, start):
            return RuleError("die_after_dice", position=start + 1, found=die[0][:12])
    found = text[start:].split()[0][:12]
    return RuleError("formula_syntax", position=start + 1, found=found.encode(errors="replace").decode())
