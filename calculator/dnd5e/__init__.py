"""The D&D 5e page."""

from calculator.dnd5e.system import SYSTEM

__all__ = ["SYSTEM"]
