"""The API's query parameters: they give a request's work to some results, or some points of a chart."""

from typing import Annotated

from pydantic import BaseModel, BeforeValidator, Field

from rules.dnd5e.by_level import EVERY_LEVEL
from rules.dnd5e.curves import CHART_ACS
from rules.dnd5e.evaluation import EVERY_DETAIL, Detail

_WITH_COMMAS = BeforeValidator(lambda text: text.split(","))
_Level = Annotated[int, Field(ge=EVERY_LEVEL[0], le=EVERY_LEVEL[-1])]
_Ac = Annotated[int, Field(ge=CHART_ACS[0], le=CHART_ACS[-1])]


class SomeDetails(BaseModel):
    details: Annotated[list[Detail], Field(max_length=len(EVERY_DETAIL)), _WITH_COMMAS] = list(EVERY_DETAIL)


class SomeLevels(BaseModel):
    only: Annotated[list[_Level], Field(max_length=len(EVERY_LEVEL)), _WITH_COMMAS] = []


class SomeAcs(BaseModel):
    only: Annotated[list[_Ac], Field(max_length=len(CHART_ACS)), _WITH_COMMAS] = []
