"""The comparison's own form: which builds, the baseline and the shared fields."""

from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any
from urllib.parse import urlencode
from zlib import crc32

from django.http import QueryDict

from calculator.compare.address import (
    CannotCompare,
    Linked,
    different_games,
    pairs_of,
    places_at,
    posted_places,
    read_baseline,
    within_limit,
)
from calculator.compare.comparison import Column, Comparison, columns_of, first_inputs, inputs_in, load_places
from calculator.forms.groups import Group
from calculator.forms.parts import Binding, Bound, Draft, Reading
from calculator.library.lineup import MOST_BUILDS, Place
from calculator.library.refusals import DATABASE_FAULTS
from calculator.live.calculation import REFUSED, place_errors
from calculator.live.problems import Problem, problems
from calculator.system import AnySystem
from calculator.translating import gettext as _

NO_FIELDS = Group("", [])


def shared_form(system: AnySystem) -> Group:
    return system.shared_form or NO_FIELDS


def _columns(system: AnySystem, places: list[Place]) -> list[Column]:
    """Without the database the form still comes back whole, to be sent again."""
    try:
        return columns_of(system, places, load_places(places))
    except DATABASE_FAULTS:
        columns = columns_of(system, places, [None] * len(places))
    for position, column in enumerate(columns, 1):
        if column.place.build:
            column.name = _("Saved build %(number)s") % {"number": position}
            column.absence = _("The database is busy or full. Try again in a moment.")
    return columns


@dataclass
class Terms:
    system: AnySystem
    columns: list[Column]
    draft: Draft
    sharing: bool
    baseline: int
    errors: dict[str, str] = field(default_factory=dict)

    @classmethod
    def of(cls, comparison: Comparison) -> "Terms":
        system, columns = comparison.system, list(comparison.columns)
        inputs = comparison.present[0].inputs if comparison.present else system.example()
        values = system.shared_values(inputs)
        if comparison.shared is not None:
            with suppress(*REFUSED):
                values = system.checked_shared(inputs, comparison.shared)
        draft = shared_form(system).draft(values)
        return cls(system, columns, draft, comparison.shared is not None, comparison.baseline)

    @classmethod
    def posted(cls, system: AnySystem, post: QueryDict) -> "Terms":
        """Raises CannotCompare."""
        places = posted_places(post, system)
        columns = _columns(system, places)
        sharing = bool(system.shared_form and post.get("_sharing"))
        baseline = read_baseline(post.get("_baseline"), len(places))
        return cls(system, columns, shared_form(system).posted(post), sharing, baseline)

    def comparison(self) -> Comparison | None:
        """None when a shared field is refused; `errors` then says which."""
        shared = self._shared() if self.sharing else None
        return None if self.errors else Comparison(self.system, self.columns, shared, self.baseline)

    def _shared(self) -> dict[str, Any] | None:
        reading = Reading(self.draft, self.errors)
        values = shared_form(self.system).values(self.draft, reading)
        try:
            return self.system.checked_shared(first_inputs(self.columns) or self.system.example(), values)
        except REFUSED as error:
            place_errors(self.system, error, reading)
            return None

    def rearrange(self, verb: str, argument: str) -> None:
        """Add the builds behind a link, or remove, pin or unpin the one with a key. Raises CannotCompare."""
        places = [column.place for column in self.columns]
        index = next((at for at, (_column, _place, key) in enumerate(self.rows) if key == argument), None)
        was_empty = first_inputs(self.columns) is None
        if verb == "add":
            places += [place for place in self._fitting(places_at(argument)) if place not in places]
            within_limit(places)
        elif index is not None and verb == "remove":
            del places[index]
            self.baseline = 0 if self.baseline == index else self.baseline - (self.baseline > index)
        elif index is not None and (saved := self.columns[index].saved):
            places[index] = Place(build=saved.id, revision=saved.revision if verb == "pin" else None)
        self.columns = _columns(self.system, places)
        if was_empty and (builds := inputs_in(self.columns)) and self._is_untouched():
            self.draft = shared_form(self.system).draft(self.system.shared_start(builds))

    def _is_untouched(self) -> bool:
        """Whether the shared fields are still those of a comparison of nothing."""
        form, start = shared_form(self.system), self.system.shared_values(self.system.example())
        blank = form.draft(start)
        return form.values(self.draft, Reading(self.draft)) == form.values(blank, Reading(blank))

    def _fitting(self, linked: list[Linked]) -> list[Place]:
        places = [one.place for one in linked]
        for (place, game), saved in zip(linked, load_places(places), strict=True):
            if place.build and (saved is None or saved.deleted):
                raise CannotCompare(_("No such build is on this server."))
            if (saved.system if saved else game) is not self.system:
                raise different_games()
        return places

    @property
    def rows(self) -> list[tuple[Column, str, str]]:
        """Each column with the value of its hidden control, and a key for its buttons.

        The key follows the build, not its position, so a second press finds nothing left to act on.
        """
        places = [urlencode(pairs_of(column)) for column in self.columns]
        return [
            (column, place, f"{crc32(place.encode()):x}-{places[:at].count(place)}-{places.count(place)}")
            for at, (column, place) in enumerate(zip(self.columns, places, strict=True))
        ]

    @property
    def is_full(self) -> bool:
        return len(self.columns) >= MOST_BUILDS

    @cached_property
    def form(self) -> Bound:
        binding = Binding(self.draft, self.errors, base=f"/compare/{self.system.slug}/")
        return shared_form(self.system).bound(self.draft, binding)

    @property
    def problems(self) -> list[Problem]:
        return problems(self.form) if self.errors else []
