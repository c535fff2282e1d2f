"""Which builds a comparison holds and on what terms: its stored format."""

from typing import Annotated, Any, Self

from pydantic import Field, model_validator

from rules.errors import RuleError
from rules.inputs import Between, Inputs, Label

MOST_BUILDS = 8


class Place(Inputs):
    """A saved `build`, following its latest revision unless `revision` pins it; or unsaved `inputs`."""

    build: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{1,64}$")] | None = None
    revision: Annotated[int, Between(1, 999_999_999)] | None = None
    name: Label = ""
    inputs: dict[str, Any] | None = None

    @model_validator(mode="after")
    def _one_source(self) -> Self:
        if (self.build is None) == (self.inputs is None):
            raise RuleError("missing", "build")
        return self


class Lineup(Inputs):
    """`shared` replaces those fields of every build; None leaves each its own."""

    entries: Annotated[tuple[Place, ...], Field(max_length=MOST_BUILDS)]
    shared: dict[str, Any] | None = None
    baseline: Annotated[int, Between(0, MOST_BUILDS - 1)] = 0
