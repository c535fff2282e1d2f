"""A comparison as an address: `b=<id>[@<n>]`, `s=<token>[&n=<name>]`, `system`, `t=<token>|off`, `base`."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import QueryDict

from calculator.compare.comparison import Column, Comparison, columns_of, inputs_in, load_places
from calculator.display.words import word
from calculator.library.lineup import MOST_BUILDS, Place
from calculator.library.store import COMPARISON, load_many
from calculator.live.calculation import REFUSED
from calculator.live.share import LONGEST_LINK, build_in, pack, unpack
from calculator.registry import SYSTEMS
from calculator.system import AnySystem
from calculator.translating import gettext as _
from rules.errors import RuleError

_REFERENCE = re.compile(r"([A-Za-z0-9_-]{1,64})(?:@([1-9][0-9]{0,8}))?")
_SAVED_PATH = re.compile(r"/([bc])/([A-Za-z0-9]{1,64})(?:/r/([1-9][0-9]{0,8}))?")
OFF = "off"

Pairs = Sequence[tuple[str, str]]


class CannotCompare(Exception):
    """Its text says why, to the player."""


def _unreadable() -> CannotCompare:
    return CannotCompare(_("This link is damaged. Check that it was copied whole."))


def _not_a_build() -> CannotCompare:
    return CannotCompare(
        _("That is not a link to a build. Paste the address of a saved build or a calculator.")
    )


class Linked(NamedTuple):
    """A build that a link leads to. An unsaved one comes with its game; a saved one must be looked up."""

    place: Place
    game: AnySystem | None = None


def _unsaved(likely: AnySystem | None, token: str) -> Linked:
    try:
        game, inputs = build_in(token, likely)
    except RuleError as refusal:
        raise CannotCompare(word(refusal, {})) from None
    return Linked(Place(inputs=game.dump(inputs)), game)


def _saved(reference: str) -> Linked:
    if not (match := _REFERENCE.fullmatch(reference.strip())):
        raise _unreadable()
    return Linked(Place(build=match[1], revision=int(match[2]) if match[2] else None))


def different_games() -> CannotCompare:
    return CannotCompare(_("These builds are of different games. Compare builds of one game."))


def within_limit(places: Sequence[object]) -> None:
    if len(places) > MOST_BUILDS:
        raise CannotCompare(_("A comparison holds up to %(most)s builds.") % {"most": MOST_BUILDS})


def places_in(pairs: Pairs, system: AnySystem | None) -> list[Linked]:
    within_limit([value for key, value in pairs if key in ("b", "s") and value])
    places: list[Linked] = []
    for key, value in pairs:
        if key == "b" and value:
            places.append(_saved(value))
        elif key == "s" and value:
            places.append(_unsaved(system, value))
        elif key == "n" and places and places[-1].game:
            places[-1] = places[-1]._replace(place=Place(name=value[:80], inputs=places[-1].place.inputs))
    return places


def places_at(link: str) -> list[Linked]:
    """The builds behind any link of ours that someone pasted, or a bare id."""
    link = link.strip().strip("<>()[]\"'«».,;")
    if _REFERENCE.fullmatch(link):
        return [_saved(link)]
    try:
        parts = urlsplit(link)
    except ValueError:
        raise _not_a_build() from None
    pairs, saved = parse_qsl(parts.query), _SAVED_PATH.search(parts.path)
    game = SYSTEMS.get(parts.path.rstrip("/").rpartition("/")[2])
    if places := places_in(pairs, game):
        return places
    if game:
        example = game.examples().get(dict(pairs).get("example", ""))
        name, inputs = example or ("", game.example())
        return [Linked(Place(name=str(name), inputs=game.dump(inputs)), game)]
    if not saved:
        raise _not_a_build()
    place = Place(build=saved[2], revision=int(saved[3]) if saved[3] else None)
    if saved[1] == "b":
        return [Linked(place)]
    [comparison] = load_many([(saved[2], place.revision)], COMPARISON)
    if comparison is None or comparison.deleted:
        raise _not_a_build()
    return [Linked(entry, None if entry.build else comparison.system) for entry in comparison.lineup.entries]


def pairs_of(column: Column) -> list[tuple[str, str]]:
    place = column.place
    if place.build:
        return [("b", f"{place.build}@{place.revision}" if place.revision else place.build)]
    return [("s", column.token), *([("n", place.name)] if place.name else [])]


def query_of(comparison: Comparison) -> str:
    pairs = [pair for column in comparison.columns for pair in pairs_of(column)]
    if not any(column.saved for column in comparison.columns):
        pairs.append(("system", comparison.system.slug))
    if comparison.system.shared_form:
        pairs.append(("t", OFF if comparison.shared is None else pack(comparison.system, comparison.shared)))
    if comparison.baseline:
        pairs.append(("base", str(comparison.baseline)))
    return urlencode(pairs, safe="@")


def frozen_address(comparison: Comparison) -> str:
    """The comparison with every build pinned where it is now. Empty if all are, or if it is too long."""
    columns = [
        replace(column, place=Place(build=column.saved.id, revision=column.saved.revision))
        if column.saved
        else column
        for column in comparison.columns
    ]
    if all(
        old.place.revision == new.place.revision for old, new in zip(comparison.columns, columns, strict=True)
    ):
        return ""
    address = f"/compare?{query_of(replace(comparison, columns=columns))}"
    return address if len(address) <= LONGEST_LINK else ""


def read_baseline(text: object, count: int) -> int:
    return next((index for index in range(count) if str(index) == text), 0)


def comparison_at(query: str, system: AnySystem | None = None) -> Comparison | None:
    """None when the address names neither a build nor a game. Raises CannotCompare."""
    pairs = parse_qsl(query)
    settings = dict(pairs)
    system = system or SYSTEMS.get(settings.get("system", ""))
    linked = places_in(pairs, system)
    links = [link for key, link in pairs if key == "add" and link.strip()]
    within_limit(links)
    for link in links:
        linked += places_at(link)
        within_limit(linked)
    places = [one.place for one in linked]
    found = load_places(places)
    games = [saved.system if saved else one.game for one, saved in zip(linked, found, strict=True)]
    system = system or next(filter(None, games), None)
    if system is None:
        if places:
            raise CannotCompare(_("No such build is on this server."))
        return None
    if any(game not in (None, system) for game in games):
        raise different_games()
    columns = columns_of(system, places, found)
    shared = _shared(system, inputs_in(columns) or [system.example()], settings.get("t"))
    return Comparison(system, columns, shared, read_baseline(settings.get("base"), len(columns)))


def _shared(system: AnySystem, builds: list[object], token: str | None) -> dict[str, object] | None:
    if system.shared_form is None or token == OFF:
        return None
    if token is None:
        return system.shared_start(builds)
    try:
        values, format, game = unpack(token)
        values = system.restore_shared(values, format)
        if game not in (None, system) or set(values) - set(system.shared_form.names()):
            raise RuleError("bad_link")
        return system.checked_shared(builds[0], values)
    except REFUSED:
        raise _unreadable() from None


def posted_places(post: QueryDict, system: AnySystem) -> list[Place]:
    """The form holds each build as its own piece of an address."""
    linked = places_in([pair for place in post.getlist("_place") for pair in parse_qsl(place)], system)
    if any(one.game not in (None, system) for one in linked):
        raise different_games()
    return [one.place for one in linked]
