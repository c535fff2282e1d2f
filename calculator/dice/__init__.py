"""The dice page, and the words for formulas that other pages share."""

from calculator.dice.system import Dice

SYSTEM = Dice()
