"""What the Share panel offers to copy."""

from dataclasses import dataclass
from html import escape

from django.utils.translation import gettext as _

from calculator.wiki.formats import FORMATS
from calculator.wiki.sheet import Sheet


@dataclass(frozen=True)
class Snippet:
    key: str
    label: str
    text: str
    # Where the same thing opens or downloads.
    address: str = ""


@dataclass(frozen=True)
class Offer:
    title: str
    hint: str
    snippets: list[Snippet]


def offers(sheet: Sheet) -> list[Offer]:
    saved, links = sheet.saved, sheet.links
    # On the page of an earlier revision, pictures and frames show that revision.
    pinned = saved.revision != saved.latest_revision
    png, svg, embed = (links.output(name, pinned=pinned) for name in ("card.png", "card.svg", "embed"))
    height = 500 if sheet.is_build else 640 + 40 * len(sheet.builds)
    frame = (
        f'<iframe src="{escape(embed)}" title="{escape(saved.name)}" '
        f'width="100%" height="{height}" loading="lazy" frameborder="0"></iframe>'
    )
    following = _("These show this revision.") if pinned else _("These follow the latest revision.")
    return [
        Offer(
            _("Links"),
            _("Anyone with a link can read this, but cannot change it."),
            [
                Snippet("link", _("Latest revision"), links.page(pinned=False)),
                Snippet("pinned", _("This revision"), links.page(pinned=True)),
                Snippet("summary", _("One line for chat"), sheet.summary),
            ],
        ),
        Offer(
            _("Tables"),
            _("Paste one into a wiki or a forum. It links back to this revision."),
            [
                # A byte-order mark belongs in a file, and not on the clipboard.
                Snippet(
                    extension,
                    format.title,
                    format.write(sheet).removeprefix("\ufeff"),
                    links.output(f"export.{extension}", pinned=True),
                )
                for extension, format in FORMATS.items()
                if extension != "json"
            ],
        ),
        Offer(
            _("Pictures and frame"),
            following,
            [
                Snippet("png", _("PNG card"), png, png),
                Snippet("svg", _("SVG card"), svg, svg),
                # DokuWiki knows a picture by how its address ends, and takes the last `?` for its own.
                Snippet("picture", _("Card in DokuWiki"), f"{{{{{png}&.png?600}}}}"),
                Snippet("iframe", "iframe", frame, embed),
            ],
        ),
    ]
