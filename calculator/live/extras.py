"""Slow panels, which load on requests of their own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import astuple, replace
from typing import Any

from django.core.signing import BadSignature, Signer
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import urlencode
from django.views.decorators.csrf import csrf_exempt
from django.views.decorators.http import require_http_methods
from markupsafe import Markup

from calculator.display.blocks import Block, Panel, SlowPanel, Text, html_of
from calculator.display.sketches import Refining, Unfinished
from calculator.display.words import Words
from calculator.keeping import kept, key_of
from calculator.live.calculation import REFUSED
from calculator.live.share import inputs_of, token_of
from calculator.release import release
from calculator.system import AnySystem, Extra
from calculator.translating import get_language
from rules.budget import Budget
from rules.errors import RuleError, refusals


def _addresses(system: AnySystem, name: str, token: str | None) -> tuple[str, str]:
    """Of its fragment, and with a `token` of the page that stands in for it."""
    route, language = f"/{system.slug}/extra/{name}", get_language()
    return f"{route}?lang={language}", "" if token is None else f"{route}?s={token}&lang={language}"


def _slow_panel(system: AnySystem, name: str, extra: Extra[Any], token: str | None) -> SlowPanel:
    return SlowPanel(name.replace(".", "-"), extra.title, *_addresses(system, name, token), extra.open)


def _signer(system: AnySystem, inputs: Any, name: str) -> Signer:
    """What is known so far travels with the page, and holds only for one release, panel and build."""
    return Signer(salt=f"so far {release()} {name} {token_of(system, inputs)}")


def refining(
    system: AnySystem, inputs: Any, blocks: Sequence[Block], token: str | None, is_kept: bool
) -> Sequence[Block]:
    """The blocks, which ask for more work if they are unfinished. With `is_kept`, readers share that work."""
    if not (mark := next((block for block in blocks if isinstance(block, Unfinished)), None)):
        return blocks
    so_far = _signer(system, inputs, mark.extra).sign_object(astuple(mark.so_far), compress=True)
    address, link = _addresses(system, mark.extra, token)
    linked = replace(mark, link=link and f"{link}&{urlencode({'so_far': so_far})}")
    address += "&kept=1" * is_kept
    return [Refining([linked if block is mark else block for block in blocks], address, so_far)]


def with_extras(
    system: AnySystem, inputs: Any, panels: Iterable[Panel], token: str | None, is_kept: bool = False
) -> Iterator[Block]:
    """The panels, and each extra in its place. With a `token` an extra has a link to stand in for it."""
    waiting = dict(system.extras_for(inputs))
    for panel in panels:
        for name in [name for name, extra in waiting.items() if panel.id in extra.ahead_of]:
            yield _slow_panel(system, name, waiting.pop(name), token)
        if not panel.blocks and panel.id in waiting:
            yield _slow_panel(system, panel.id, waiting[panel.id], token)
        else:
            yield replace(panel, blocks=refining(system, inputs, panel.blocks, token, is_kept))
    yield from (
        _slow_panel(system, name, extra, token) for name, extra in waiting.items() if not extra.stands_in
    )


def _worked_out(system: AnySystem, name: str, extra: Extra[Any], inputs: Any, so_far: str) -> Sequence[Block]:
    if not (so_far and extra.refined):
        return extra.blocks(inputs, Budget())
    try:
        known = extra.so_far(*_signer(system, inputs, name).unsign_object(so_far))
    except BadSignature:
        raise RuleError("bad_link") from None
    return extra.refined(inputs, known, Budget())


def _drawn(
    system: AnySystem, name: str, inputs: Any, token: str | None, so_far: str, is_kept: bool
) -> tuple[Words, Markup]:
    whole, _dot, part = name.partition(".")
    extra = system.extras[whole].parts(inputs).get(part) if part else system.extras[whole]
    if extra is None:
        raise Http404
    inner = [_slow_panel(system, f"{name}.{key}", each, token) for key, each in extra.parts(inputs).items()]

    def drawn() -> Markup:
        blocks = _worked_out(system, name, extra, inputs, so_far)
        return html_of([*refining(system, inputs, blocks, token, is_kept), *inner])

    if not is_kept:
        return extra.title, drawn()
    return extra.title, kept(key_of("sketch", name, system.dump(inputs), so_far), drawn)


@csrf_exempt
@require_http_methods(["GET", "HEAD", "POST"])
def extra(request: HttpRequest, system: AnySystem, name: str) -> HttpResponse:
    """A POST gets the fragment; a GET, the page that stands in for it without JavaScript."""
    whole = system.extras.get(name.partition(".")[0])
    if whole is None:
        raise Http404
    posted = request.method == "POST"
    sent = request.POST if posted else request.GET
    token, so_far = sent.get("s", ""), sent.get("so_far", "")
    is_kept = posted and bool(so_far) and "kept" in request.GET
    try:
        inputs = inputs_of(system, token)
        (title, html), status = _drawn(system, name, inputs, None if posted else token, so_far, is_kept), 200
    except REFUSED as error:
        title, html, status = whole.title, Text(system.say(refusals(error)[0]), "warning").html, 422
    if posted:
        return HttpResponse(html, status=status)
    back = f"/{system.slug}/?{urlencode({'s': token})}"
    context = {"system": system, "title": title, "results": html, "back": back, "token": token}
    return render(request, "live/extra.html", context, status=status)
