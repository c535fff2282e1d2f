"""The usual character of a class over the usual day. There are few enough to keep every figure."""

from dataclasses import dataclass, replace
from functools import cache

from django.http import QueryDict

from calculator.catalog.names.characters import name_of
from calculator.display.blocks import Figure, Heading
from calculator.display.charts import Chart
from calculator.games.dnd5e import SYSTEM
from calculator.games.dnd5e.examples import CLASS_KEYS
from calculator.games.dnd5e.results import baseline
from calculator.games.dnd5e.results.charts import levels_chart
from calculator.live.share import token_of
from calculator.translating import gettext as _
from rules import dnd5e
from rules.dnd5e.by_level import EVERY_LEVEL
from rules.dnd5e.character.weapons import EDITIONS, Edition


@dataclass(frozen=True)
class Hero:
    class_key: str = "rogue"
    edition: Edition = "2024"
    level: int = 5

    @classmethod
    def asked(cls, query: QueryDict) -> "Hero":
        """What the page does not offer is taken as not asked."""
        return cls(
            next((key for key in CLASS_KEYS if key == query.get("class")), cls.class_key),
            next((edition for edition in EDITIONS if edition == query.get("rules")), cls.edition),
            next((level for level in EVERY_LEVEL if str(level) == query.get("level")), cls.level),
        )

    @property
    def build(self) -> dnd5e.Build:
        return _usual(self.class_key, self.edition).model_copy(update={"level": self.level})

    @property
    def heading(self) -> Heading:
        return Heading(SYSTEM.who(self.build), SYSTEM.conditions(self.build))

    @property
    def figures(self) -> list[Figure]:
        dpr = _dpr(self)
        share = dpr / baseline.against(self.level, dnd5e.TYPICAL_AC[self.level - 1])
        return [
            Figure("dpr", _("Damage per round over the day"), dpr),
            Figure("baseline", _("Of the baseline"), share, 0, is_chance=True),
        ]

    @property
    def chart(self) -> Chart:
        curve = (name_of(self.class_key), _levels(self.class_key, self.edition).dpr)
        return replace(levels_chart([curve], self.level), has_table=False)

    @property
    def is_exact(self) -> bool:
        return _levels(self.class_key, self.edition).exact

    @property
    def address(self) -> str:
        return f"/{SYSTEM.slug}/?s={token_of(SYSTEM, self.build)}"


def _usual(class_key: str, edition: Edition) -> dnd5e.Build:
    return SYSTEM.examples()[f"{class_key}-{edition}"][1]


@cache
def _levels(class_key: str, edition: Edition) -> dnd5e.Levels:
    return dnd5e.levels(_usual(class_key, edition))


@cache
def _dpr(hero: Hero) -> float:
    """With a budget of its own, as on the page that it leads to."""
    return dnd5e.expected_dpr(hero.build)
