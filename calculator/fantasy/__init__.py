"""The fantasy RPG page."""

from calculator.fantasy.system import Fantasy

SYSTEM = Fantasy()
