"""Games that each teach one thing."""

from typing import Any

from django.utils.translation import pgettext

from calculator.translating import gettext as _
from rules.custom import CustomInputs


def _input(name: str, label: str, value: Any, **more: Any) -> dict[str, Any]:
    return {"name": name, "label": label, "value": value, **more}


def _line(name: str, label: str, formula: str, show: str = "working", **more: Any) -> dict[str, Any]:
    return {"name": name, "label": label, "formula": formula, "show": show, **more}


def _game(title: str, inputs: list[dict[str, Any]], lines: list[dict[str, Any]], **more: str) -> CustomInputs:
    return CustomInputs.model_validate({"title": title, "inputs": inputs, "lines": lines, **more})


def degrees() -> CustomInputs:
    """A named roll is used twice."""
    return _game(
        _("Degrees of success on a d20"),
        [
            _input("bonus", pgettext("own game", "Attack bonus"), 10),
            _input("weapon", pgettext("own game", "Weapon damage"), "1d8+4", kind="dice"),
            _input("ac", pgettext("own game", "Armour class"), 18, shared=True),
        ],
        [
            _line("die", _("The d20"), "d20"),
            _line("margin", _("Margin"), "@die + @bonus - @ac"),
            _line(
                "degree",
                _("Degree of success"),
                "clamp((@margin >= 10) + (@margin >= 0) + (@margin > -10) + (@die = 20) - (@die = 1), 0, 3)",
            ),
            _line(
                "damage",
                pgettext("own game", "Damage"),
                "if(@degree = 3, 2 * @weapon, if(@degree = 2, @weapon, 0))",
                "headline",
            ),
            _line("hit", _("Hit or better"), "@degree >= 2", "figure"),
            _line("crit", _("Critical success"), "@degree = 3", "figure"),
        ],
        chart_input="ac",
    )


def wild_die() -> CustomInputs:
    dice = [{"label": f"d{sides}", "value": sides} for sides in (4, 6, 8, 10, 12)]
    return _game(
        _("A wild die and raises"),
        [
            _input("trait", _("Trait die"), 8, kind="choice", choices=dice),
            _input("wild", _("Rolls the wild die"), True, kind="switch"),
            _input("bonus", pgettext("own game", "Bonus"), 0, low=-10, high=10),
            _input("need", _("Target number"), 4, low=1, high=20, shared=True),
        ],
        [
            _line("roll", _("The better die"), "max(d(@trait)!, if(@wild, d6!, 0)) + @bonus"),
            _line("success", pgettext("own game", "Success"), "@roll >= @need", "headline"),
            _line("raises", _("Raises"), "max(0, floor((@roll - @need) / 4))", "figure"),
        ],
        chart_input="need",
    )


def botch() -> CustomInputs:
    """One pool is counted in two ways."""
    return _game(
        _("A pool that can botch"),
        [
            _input("size", _("Dice in the pool"), 6, low=1, high=20),
            _input("need", pgettext("own game", "Difficulty"), 7, low=2, high=10, shared=True),
        ],
        [
            _line("pool", pgettext("own game", "The pool"), "(@size)d10", "hidden"),
            _line("hits", _("Dice that pass"), "count(@pool, @need, 10)"),
            _line("ones", _("Ones"), "count(@pool, 1, 1)"),
            _line("net", pgettext("own game", "Successes"), "max(0, @hits - @ones)", "headline"),
            _line("botch", _("Botch"), "@hits = 0 and @ones > 0", "figure", better="lower"),
        ],
    )


def highest() -> CustomInputs:
    return _game(
        _("The highest of a pool"),
        [_input("size", _("Dice in the pool"), 3, low=1, high=10)],
        [
            _line("pool", pgettext("own game", "The pool"), "(@size)d6", "hidden"),
            _line(
                "grade",
                _("Grade of the outcome"),
                "if(count(@pool, 6, 6) >= 2, 3, table(highest(@pool), 1, 0, 4, 1, 6, 2))",
                "headline",
            ),
            _line("clean", _("A clean success or better"), "@grade >= 2", "figure"),
            _line("failure", pgettext("own game", "Failure"), "@grade = 0", "figure", better="lower"),
        ],
    )


def volley() -> CustomInputs:
    """`repeat` rolls everything behind a name anew."""
    return _game(
        _("Hit, wound, save"),
        [
            _input("shots", _("Shots"), "2d6", kind="dice"),
            _input("hit", _("Hits on"), 3, low=2, high=6),
            _input("wound", _("Wounds on"), 4, low=2, high=6),
            _input("harm", _("Damage of a shot"), "d3", kind="dice"),
            _input("save", _("The target saves on"), 5, low=2, high=7, shared=True, help=_("7 is no save.")),
            _input("wounds", _("The target's wounds"), 4, low=1, shared=True),
        ],
        [
            _line("one", _("One shot"), "(d6 >= @hit) * (d6 >= @wound) * (d6 < @save) * @harm"),
            _line("all", _("The whole volley"), "repeat(@shots, @one)", "headline"),
            _line("slain", _("The target is slain"), "@all >= @wounds", "figure"),
        ],
        chart_input="save",
    )


def video_game() -> CustomInputs:
    return _game(
        _("A video game's hits to kill"),
        [
            _input("power", pgettext("own game", "Power"), 120, low=1),
            _input("crit", pgettext("own game", "Crit chance"), 25, kind="percent", low=0, high=100),
            _input("speed", _("Hits a second"), 1.4, low=0.1),
            _input("armour", pgettext("own game", "Armour"), 35, low=0, shared=True),
            _input("health", pgettext("own game", "Health"), 900, low=1, shared=True),
        ],
        [
            _line("normal", _("A hit through armour"), "@power * 100 / (100 + @armour)"),
            _line("blow", _("One hit"), "floor(@normal * if(chance(@crit), 1.75, 1))", "figure"),
            _line("dps", _("Damage a second"), "mean(@blow) * @speed", "figure"),
            _line(
                "blows",
                pgettext("own game", "Hits to kill"),
                "tries(@blow, @health)",
                "figure",
                better="lower",
            ),
            _line(
                "time", pgettext("own game", "Seconds to kill"), "@blows / @speed", "headline", better="lower"
            ),
        ],
        chart_input="armour",
    )


def fantasy() -> CustomInputs:
    """The fantasy calculator, with three resistances."""
    resistances = [
        _input(f"resistance{at}", _("Resistance %s") % at, value, kind="percent", low=0, high=90, shared=True)
        for at, value in enumerate((10, 0, 0), 1)
    ]
    return _game(
        _("Fantasy RPG"),
        [
            _input("attack", pgettext("fantasy", "Attack"), 500, low=0),
            _input("crit", pgettext("own game", "Crit chance"), 25, kind="percent", low=0, high=100),
            _input("multiplier", pgettext("fantasy", "Crit multiplier"), 2, low=1, high=1000, step=0.2),
            _input("defence", pgettext("fantasy", "Defence"), 200, low=0, shared=True),
            *resistances,
        ],
        [
            _line(
                "base", _("Through defence, no crit"), "@attack * 100 / (100 + @defence)", "figure", places=1
            ),
            _line(
                "with_crits",
                _("Average with crits"),
                "@base * (1 + @crit * (@multiplier - 1))",
                "figure",
                places=1,
            ),
            _line(
                "final",
                _("Final damage"),
                "@with_crits * (1 - @resistance1) * (1 - @resistance2) * (1 - @resistance3)",
                "headline",
                places=1,
            ),
        ],
        chart_input="defence",
    )


def blank() -> CustomInputs:
    return _game("", [], [_line("result", "", "d20", "figure")])


EXAMPLES = {
    "degrees": degrees,
    "wild-die": wild_die,
    "botch": botch,
    "highest": highest,
    "volley": volley,
    "video-game": video_game,
    "fantasy": fantasy,
    "blank": blank,
}
