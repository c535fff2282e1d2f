"""A fold whose fields are not sent until it is opened."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from itertools import count
from math import inf

from django.http import QueryDict

from calculator.display.words import Words
from calculator.forms.groups import Fold, Section
from calculator.forms.parts import Binding, Bound, Draft, Part, join


class _Opened(str):
    """An open drawer in a draft: `open:7` for the seventh to be opened, or `open` until it is numbered."""

    @property
    def turn(self) -> int:
        return int(self.partition(":")[2] or 0)


OPEN = _Opened("open")
_IS_OPEN = re.compile(r"open(:[0-9]{1,9})?")
# Those opened longer ago close again, unless they hold one of these.
KEPT_OPEN = 30
# Bound what one post can have drawn: past either, only the drawer in use opens.
MOST_OPEN = 40
MOST_PARTS = 4000
_ESCAPES = str.maketrans({sign: f"%{ord(sign):02X}" for sign in "%&+="})


def _pack(controls: list[str], name: str, held: object) -> None:
    """Adds a piece of a draft as its controls would post it, without the empty ones."""
    if isinstance(held, dict):
        for inner, value in held.items():
            if value:
                _pack(controls, f"{name}.{inner}", value)
    elif isinstance(held, list):
        for index, item in enumerate(held):
            if isinstance(item, dict):
                controls.append(f"{name}._row=")
                _pack(controls, f"{name}.{index}", item)
            elif item:
                _pack(controls, name, item)
    else:
        text = str(held)
        controls.append(f"{name}={text if text.isalnum() else text.translate(_ESCAPES)}")


def _open_in(draft: Draft) -> Iterator[tuple[Draft, str]]:
    """The place of each open drawer."""
    for name, held in draft.items():
        if isinstance(held, _Opened):
            yield draft, name
        elif not isinstance(held, str):
            for inner in held if isinstance(held, list) else [held]:
                if isinstance(inner, dict):
                    yield from _open_in(inner)


def _latest(binding: Binding) -> list[tuple[int, str]]:
    """The places of the drawers that stay open, the newest last. It numbers those just opened."""
    if "latest drawers" not in binding.memo:
        places = sorted(_open_in(binding.root), key=lambda at: at[0][at[1]].turn or inf)
        turns = count(1 + max((draft[name].turn for draft, name in places), default=0))
        for draft, name in places:
            if not draft[name].turn:
                draft[name] = _Opened(f"{OPEN}:{next(turns)}")
        binding.memo["latest drawers"] = [(id(draft), name) for draft, name in places[-KEPT_OPEN:]]
    return list(binding.memo["latest drawers"])


class _Caption(Part):
    template = "forms/groups.html#drawer_caption"
    live = True


_CAPTION = _Caption()


class Drawer(Fold):
    """While it is closed, what its fields hold travels in one hidden control.

    It opens when the player opens it, when it is `needed`, and for an error or an edit inside it.
    """

    template = "forms/groups.html#drawer"

    def __init__(
        self,
        name: str,
        title: "Words | Callable[[Draft], Words]",
        children: Sequence[Part],
        *,
        hint: Words = "",
        needed: Callable[[Draft, Draft], bool] = lambda draft, root: False,
        says: Callable[[Draft], str] | None = None,
    ) -> None:
        """`title` may be a function of the enclosing group's draft, and `says` replaces the summary."""
        super().__init__(name, "" if callable(title) else title, children, hint=hint, needed=needed)
        self._title = title
        self._says = says

    @cached_property
    def _keys(self) -> list[str]:
        """What its children keep in the draft."""
        blank: Draft = {}
        super().collect(QueryDict(), "", blank)
        return list(blank)

    def summary(self, bound: Bound) -> str:
        return self._says(bound.scope) if self._says else super().summary(bound)

    def packed(self, draft: Draft) -> str:
        controls: list[str] = []
        for key in self._keys:
            if held := draft.get(key):
                _pack(controls, key, held)
        return "&".join(controls)

    def collect(self, post: QueryDict, path: str, draft: Draft) -> None:
        held = post.get(join(path, self.name))
        draft[self.name] = _Opened(held) if _IS_OPEN.fullmatch(str(held)) else ""
        if held is None or draft[self.name]:
            super().collect(post, path, draft)
        else:
            super().collect(QueryDict(str(held)), "", draft)

    def _holds(self, place: str, path: str) -> bool:
        inside = f"{path}." if path else ""
        return place.startswith(inside) and place.removeprefix(inside).partition(".")[0] in self._keys

    def _open_places(self, draft: Draft) -> set[tuple[int, str]]:
        """Its own, and those of the open drawers inside it."""
        own = {key: draft.get(key) for key in (self.name, *self._keys)}
        return {(id(draft if holder is own else holder), name) for holder, name in _open_in(own)}

    def _opens(self, draft: Draft, path: str, binding: Binding) -> bool:
        latest = _latest(binding) if draft.get(self.name) else []
        recent = self._open_places(draft).intersection(latest) if latest else set()
        if self._holds(binding.edited or "", path) or recent.intersection(latest[-1:]):
            return True
        if recent or any(self._holds(place, path) for place in binding.errors):
            sizes = binding.memo.get("open drawers", [])
            return len(sizes) < MOST_OPEN and sum(sizes) < MOST_PARTS
        return self.needed(draft, binding.root)

    def bind(self, draft: Draft, path: str, binding: Binding) -> Bound:
        if binding.whole or self._opens(draft, path, binding):
            bound = Section.bind(self, draft, path, binding)
            binding.memo.setdefault("open drawers", []).append(sum(1 for _part in bound.walk()))
            bound.context = {"open": draft.get(self.name) or OPEN}
            bound.captions = [Bound(_CAPTION, f"{bound.path}._", draft, binding, context={"drawer": bound})]
            # So that the answer to a keystroke can open it.
            bound.live = not draft.get(self.name)
        else:
            bound = Bound(self, join(path, self.name), draft, binding, context={"open": False})
            bound.live = True
        bound.context["title"] = self._title(draft) if callable(self._title) else self._title
        return bound

    def act(self, bound: Bound, verb: str, argument: str) -> None:
        if verb == "open":
            bound.scope[self.name] = OPEN
