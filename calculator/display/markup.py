"""The HTML that blocks and charts share."""

from html import escape

from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from calculator.display.words import Words


def as_text(words: Words) -> str:
    return escape(str(words))


def folded(style: str, id: str, title: Words, inside: str, *, is_open: bool) -> SafeString:
    """`inside` is markup."""
    return SafeString(
        f'<details class="{style}" id="{as_text(id)}"{" open" * is_open}>'
        f"<summary>{as_text(title)}</summary>\n{inside}</details>"
    )


def fetched(address: str, link: str = "", delay: int = 0) -> str:
    """A place that fills from `address` once in view for `delay` ms. Without JavaScript it shows `link`."""
    offer, waiting = as_text(_("Work it out")), as_text(_("Working it out…"))
    instead = f'<a class="without-script" href="{escape(link)}">{offer}</a>' if link else ""
    return (
        f'<div class="extra" hx-post="{escape(address)}" hx-include="#state" '
        f'hx-trigger="intersect once delay:{delay}ms">{instead}'
        f'<p class="with-script waiting">{waiting}</p></div>'
    )
