"""Showing a revision again without working it out again."""

import gzip
import secrets
from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

from django.http import Http404, HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.utils.cache import get_conditional_response, patch_vary_headers

from calculator.addresses import absolute
from calculator.catalog import Monster, loaded
from calculator.keeping import Value, common_key_of, found, keep, kept, key_of
from calculator.library.models import Item
from calculator.library.refusals import Gone
from calculator.library.store import BUILD, ID, Saved, load
from calculator.live.calculation import REFUSED


class _State(NamedTuple):
    """After a backup is restored, a number may be given to another revision, but not a time."""

    id: str
    kind: str
    latest_revision: int
    saved_at: object
    deleted: bool


class _Outline(NamedTuple):
    # A comparison's builds, or the game that a build was made of.
    depends_on: Sequence[str] = ()
    is_game: bool = False


def _states(ids: Sequence[str]) -> list[_State]:
    rows = Item.objects.filter(id__in=ids).values_list(*_State._fields) if ids else ()
    return sorted(map(_State._make, rows))


def _renewal_key(comparison: str) -> str:
    return common_key_of("renewal", comparison)


def renew(comparison: str) -> None:
    """Has all its output worked out again, since there are closer figures for some of its builds."""
    keep(_renewal_key(comparison), secrets.token_hex(8))


class Showing:
    """A build or a comparison, and all that its output depends on. Raises Http404 or Gone."""

    def __init__(self, request: HttpRequest, kind: str, id: str, revision: int | None = None) -> None:
        states = _states([id] if ID.fullmatch(id) else [])
        if not states or states[0].kind != kind:
            raise Http404
        [own] = states
        self.request, self.kind, self.id = request, kind, id
        self.revision = own.latest_revision if revision is None else revision
        if not 1 <= self.revision <= own.latest_revision:
            raise Http404
        if own.deleted:
            raise Gone
        self.outline = kept(key_of("outline", own, self.revision), self._outline)
        self._seen = self._with_the_rest(states)
        self._has_changed = False

    @cached_property
    def saved(self) -> Saved:
        return load(self.kind, self.id, self.revision)

    def _outline(self) -> _Outline:
        saved = self.saved
        if self.kind != BUILD:
            builds = (place.build or "" for place in saved.lineup.entries)
            return _Outline(list(filter(ID.fullmatch, builds)))
        with suppress(*REFUSED):
            source = saved.system.source(saved.inputs)
            games = [source[0]] if source and ID.fullmatch(source[0]) else []
            return _Outline(games, saved.system.defines_game(saved.inputs))
        return _Outline()

    def _with_the_rest(self, own: list[_State]) -> object:
        """Results say what a monster's entry leaves out, so the loaded catalogue counts too."""
        renewal = None if self.kind == BUILD else found(_renewal_key(self.id))
        return own, _states(self.outline.depends_on), loaded.stamp(Monster), renewal

    def will_change(self) -> None:
        """What is being made is not kept and gets no ETag."""
        self._has_changed = True

    def _is_current(self) -> bool:
        if self._seen != self._with_the_rest(_states([self.id])):
            self._has_changed = True
        return not self._has_changed

    def key(self, *what: object) -> str:
        """Output holds absolute links, so the site's address counts too."""
        return key_of(self._seen, self.revision, absolute(self.request, "/"), what)

    def part(self, name: str, make: Callable[[], Value]) -> Value:
        """`make` must not depend on who asks."""
        return kept(self.key(name), make, self._is_current)

    def answer(self, make: Callable[[], HttpResponse], *variant: object) -> HttpResponse:
        """A whole response, or a 304. It may depend on the path and on `variant`, and holds no token."""
        key = self.key(self.request.path, *variant)
        etag = f'W/"{key}"'
        response = get_conditional_response(self.request, etag=etag) or self._whole(key, make)
        if not self._has_changed:
            response["ETag"] = etag
        patch_vary_headers(response, ["Accept-Encoding"])
        return response

    def _whole(self, key: str, make: Callable[[], HttpResponse]) -> HttpResponse:
        """Kept compressed, since compressing takes longer than all the rest."""

        def packed() -> tuple[bytes, dict[str, str]]:
            made = make()
            return gzip.compress(made.content, 6, mtime=0), dict(made.headers)

        body, headers = kept(key, packed, self._is_current)
        if re_accepts_gzip.search(self.request.headers.get("Accept-Encoding", "")):
            return HttpResponse(body, headers={**headers, "Content-Encoding": "gzip"})
        return HttpResponse(gzip.decompress(body), headers=headers)
