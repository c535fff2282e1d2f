"""League-17 on the site."""

from calculator.league17.system import SYSTEM

__all__ = ["SYSTEM"]
