"""Every game. Saving, comparing, exporting and the API know games only through this."""

from importlib import import_module

from calculator.system import AnySystem

SYSTEMS: dict[str, AnySystem] = {}
for _slug in ("dnd5e", "dice", "fantasy", "lineage2", "league17"):
    try:
        SYSTEMS[_slug] = import_module(f"calculator.{_slug}").SYSTEM
    except Exception as _error:  # TEMPORARY
        print(f"game {_slug} is not loaded: {_error!r}")
