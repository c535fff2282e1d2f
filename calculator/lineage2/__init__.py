"""The Lineage 2 page."""

from calculator.lineage2.system import Lineage2

SYSTEM = Lineage2()

__all__ = ["SYSTEM"]
