"""The author's form: the inputs, the lines, and how each is shown."""

from collections.abc import Callable
from typing import Any

from django.utils.translation import pgettext_lazy

from calculator.display.words import Words
from calculator.forms.fields import Check, Choice, Options, Percent, SignedNumber, Text, Whole
from calculator.forms.groups import Fold, Group, Rows, Section
from calculator.forms.parts import Bound, Draft, Reading, Values, join
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _
from rules.custom.game import MOST_CHOICES, MOST_INPUTS, MOST_LINES

_KINDS = [
    ("number", pgettext_lazy("kind of input", "Number")),
    ("percent", pgettext_lazy("kind of input", "Percentage")),
    ("switch", pgettext_lazy("kind of input", "Yes or no")),
    ("choice", pgettext_lazy("kind of input", "Choice")),
    ("dice", pgettext_lazy("kind of input", "Dice")),
]


class Listed(Choice):
    """A select of what is typed elsewhere in the form. What is no longer there is no longer chosen."""

    def __init__(self, name: str, label: Words, listed: Callable[[Draft], Options]) -> None:
        super().__init__(name, label, lambda root: (), width="wide")
        self._listed = listed

    def offered(self, bound: Bound) -> list[tuple[str, Words, bool]]:
        return [
            (value, label, value == bound.scope.get(self.name)) for value, label in self._listed(bound.scope)
        ]


def _options(row: Draft) -> Options:
    typed = [each for each in row.get("choices", []) if not _OPTION.body.is_blank(each)]
    return [(str(at), each["label"]) for at, each in enumerate(typed)]


class InputRow(Group):
    """The value has a field for each kind, named after it. A choice's is its place among the options."""

    def from_values(self, values: Values) -> Values:
        kind, value = values.get("kind", "number"), values.get("value")
        if kind == "choice":
            value = [choice["value"] for choice in values["choices"]].index(value)
        return {**values, "kind": kind, kind: value}

    def values(self, draft: Draft, reading: Reading, path: str = "", value_path: str = "") -> Values:
        values = super().values(draft, reading, path, value_path)
        kind = values.get("kind", "number")
        reading.places[join(value_path, "value")] = reading.place(join(value_path, kind))
        value = values.pop(kind, None) if kind in dict(_KINDS) else None
        if kind == "choice":
            value = {str(at): each.get("value") for at, each in enumerate(values["choices"])}.get(str(value))
        return {**values, "value": value}


class _Formula(Text):
    """It wraps, since a line's formula is often wider than a phone."""

    template = "custom/blocks.html#formula"

    def to_python(self, value: Any) -> str:
        return " ".join(line.strip() for line in value.splitlines())


def _name() -> Text:
    return Text("name", pgettext_lazy("in formulas", "Name"), required=True, width="narrow")


def _only(kind: str, *parts: Any) -> Section:
    return Section(kind, "", parts, when=("kind", {kind}))


_LABEL = Text("label", pgettext_lazy("of a field", "Label"))
_UNIT = Text("unit", _("Unit"), width="narrow")
_STARTS_AT = _("Starts at")
_OPTION = Group(
    "",
    [
        Text("label", pgettext_lazy("of a field", "Label"), required=True),
        SignedNumber("value", pgettext_lazy("kind of input", "Number"), required=True),
    ],
)
INPUT = InputRow(
    "",
    [
        _name(),
        _LABEL,
        Choice("kind", pgettext_lazy("of input", "Kind"), _KINDS, width="narrow", quiet="number"),
        _only("number", SignedNumber("number", _STARTS_AT, placeholder="0")),
        _only("percent", Percent("percent", _("Starts at, %"), placeholder="0")),
        _only("switch", Check("switch", _("Starts ticked"))),
        _only("dice", Text("dice", _STARTS_AT, placeholder="1d8+4", required=True)),
        _only(
            "choice",
            Rows(
                "choices",
                pgettext_lazy("of a choice", "Option"),
                _OPTION,
                limit=MOST_CHOICES,
                adds=[(pgettext_lazy("of a choice", "Add an option"), dict)],
            ),
            Listed("choice", _STARTS_AT, _options),
        ),
        Fold(
            "more",
            _("Range, help and comparing"),
            [
                Section(
                    "range",
                    "",
                    [
                        SignedNumber("low", _("Least")),
                        SignedNumber("high", _("Greatest")),
                        SignedNumber("step", pgettext_lazy("of an input", "Step")),
                        _UNIT,
                    ],
                    when=("kind", {"number", "percent"}),
                ),
                Text("help", _("Help under the field"), width="full"),
                Check("shared", _("Same for all builds compared"), width="full"),
            ],
        ),
    ],
)
LINE = Group(
    "",
    [
        _name(),
        _LABEL,
        Choice(
            "show",
            pgettext_lazy("of a line", "Shown as"),
            [
                ("figure", _("A figure")),
                ("headline", _("The headline")),
                ("working", _("Working only")),
                ("hidden", _("Not shown")),
            ],
            quiet="figure",
        ),
        _Formula("formula", _("Formula"), required=True, width="full"),
        Fold(
            "more",
            _("Number format"),
            [
                Choice(
                    "style",
                    _("Written as"),
                    [("auto", _("Percentage if a test")), *_KINDS[:2]],
                    quiet="auto",
                ),
                Whole("places", _("Decimal places"), placeholder="2", quiet="2"),
                _UNIT,
                Choice(
                    "better",
                    _("What is better"),
                    [
                        ("higher", _("More is better")),
                        ("lower", _("Less is better")),
                        ("neither", _("Neither is better")),
                    ],
                    quiet="higher",
                ),
            ],
        ),
    ],
)


def _named(rows: list[Draft]) -> Options:
    return [(name, row["label"].strip() or name) for row in rows if (name := row["name"].strip().lstrip("@"))]


def chart_fields(lines: Callable[[Draft], Options], inputs: Callable[[Draft], Options]) -> Section:
    return Section(
        "chart",
        pgettext_lazy("own game", "Chart"),
        [
            Listed(
                "chart_line",
                _("Figure to draw"),
                lambda draft: [("", gettext("The headline")), *lines(draft)],
            ),
            Listed(
                "chart_input", _("Against"), lambda draft: [("", gettext("The first input")), *inputs(draft)]
            ),
        ],
    )


TITLE = Text("title", _("Name of the game"), width="full")
EDITOR = Group(
    "",
    [
        Section("game", _("The game"), [TITLE]),
        Section(
            "inputs",
            pgettext_lazy("own game", "Inputs"),
            [
                Rows(
                    "inputs",
                    pgettext_lazy("own game", "Input"),
                    INPUT,
                    limit=MOST_INPUTS,
                    adds=[(_("Add an input"), dict)],
                    movable=True,
                )
            ],
            hint=_("The fields that a visitor fills in. A formula reads one as @name."),
        ),
        Section(
            "lines",
            pgettext_lazy("own game", "Lines"),
            [
                Rows(
                    "lines",
                    pgettext_lazy("own game", "Line"),
                    LINE,
                    limit=MOST_LINES,
                    adds=[(_("Add a line"), dict)],
                    movable=True,
                )
            ],
            hint=_(
                "A name is one roll, the same wherever it is used. Dice written again are rolled again. "
                "Here / is exact: 7 / 2 is 3.5."
            ),
        ),
        chart_fields(
            lambda draft: _named(draft.get("lines", [])),
            lambda draft: _named([row for row in draft.get("inputs", []) if row["kind"] != "dice"]),
        ),
    ],
)
