"""The heaviest realistic fight, in sheets. Characters' days are in `characters`."""

from benchmarks import builds
from benchmarks.refining import every_level
from benchmarks.report import in_sheets, targets
from benchmarks.site import Site
from rules.dnd5e import Build, evaluate


def _fighter() -> Build:
    return Build.model_validate(builds.fighter(smites=(4, 3, 3, 3, 2)))


def _every_result(run: int) -> None:
    """A part that was left out would make the time meaningless."""
    if skipped := [each.code for each in evaluate(_fighter()).warnings if each.code.startswith("skipped")]:
        raise RuntimeError(", ".join(skipped))


def _every_level(run: int) -> None:
    """Over as many requests as it takes."""
    chart = every_level(_fighter())
    if chart.rough or None in chart.curves[0]:
        raise RuntimeError("a level is rough or left out")


def run(site: Site) -> None:
    rows = {"Every result": _every_result, "Its 20 levels": _every_level}
    targets(
        "The level 20 fighter with five pools of smites",
        (in_sheets(name, work, 60) for name, work in rows.items()),
    )
