import subprocess
import sys

import pytest

from rules.budget import Budget, OverBudget
from rules.inputs import tidy

IMPORT_EVERYTHING = """
import importlib, pkgutil, sys, rules
for module in pkgutil.walk_packages(rules.__path__, "rules."):
    importlib.import_module(module.name)
print(*{name.partition(".")[0] for name in sys.modules})
"""


def test_rules_stand_without_the_site(pytestconfig):
    command = [sys.executable, "-c", IMPORT_EVERYTHING]
    loaded = subprocess.check_output(command, text=True, cwd=pytestconfig.rootpath).split()
    assert "numpy" in loaded
    assert {"django", "calculator"}.isdisjoint(loaded)


def test_a_share_of_the_budget_is_spent_from_the_whole():
    whole = Budget(100)
    half = whole.share(0.5)
    half.charge(30)
    with pytest.raises(OverBudget):
        half.charge(21)
    assert (half.left, whole.left) == (20, 70)


def test_a_name_is_one_line_without_control_characters():
    assert tidy("  Плут\t\n с\u00a0Vex\x00\x07\u202e ") == "Плут с Vex"
