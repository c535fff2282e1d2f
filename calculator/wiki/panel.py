"""What the Share panel offers to copy."""

from dataclasses import dataclass

from calculator.display.macros import draw
from calculator.translating import gettext as _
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


def _still_moving(sheet: Sheet) -> str:
    """What even a pinned address of a comparison follows."""
    names = ", ".join(build.name for build in sheet.builds if build.follows)
    moving = _("Even pinned, it follows the latest revisions of %(names)s. Pin them and save to stop that.")
    return f" {moving % {'names': names}}" if names else ""


def _pictures(sheet: Sheet, *, pinned: bool, ending: str = "") -> list[Snippet]:
    png, svg, embed = (sheet.links.output(name, pinned=pinned) for name in ("card.png", "card.svg", "embed"))
    height = 500 if sheet.is_build else 640 + 40 * len(sheet.builds)
    return [
        Snippet(f"png{ending}", _("PNG card"), png, png),
        Snippet(f"svg{ending}", _("SVG card"), svg, svg),
        # DokuWiki knows a picture by how its address ends, and takes the last `?` for its own.
        Snippet(f"picture{ending}", _("Card in DokuWiki"), f"{{{{{png}&.png?600}}}}"),
        Snippet(f"iframe{ending}", "iframe", frame(embed, sheet.saved.name, height), embed),
    ]


def frame(address: str, title: str, height: int) -> str:
    """As plain text, so that the page shows the markup."""
    return "".join(draw("wiki/frame.html#frame", address, title, height))


def offers(sheet: Sheet) -> list[Offer]:
    saved, links = sheet.saved, sheet.links
    # On the page of an earlier revision, pictures and frames show only that revision.
    is_latest = saved.revision == saved.latest_revision
    following = Offer(
        _("Pictures and frame"), _("These follow the latest revision."), _pictures(sheet, pinned=False)
    )
    pinned = Offer(
        _("Pictures and frame, pinned"),
        _("These show this revision.") + _still_moving(sheet),
        _pictures(sheet, pinned=True, ending="-pinned" if is_latest else ""),
    )
    frozen = Snippet("frozen", _("With every build as it is now"), links.to(sheet.frozen_address))
    return [
        Offer(
            _("Links"),
            _("Anyone with a link can read this, but cannot change it.") + _still_moving(sheet),
            [
                Snippet("link", _("Latest revision"), links.page(pinned=False)),
                Snippet("pinned", _("This revision"), links.page(pinned=True)),
                *([frozen] if frozen.text else []),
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
        *([following] if is_latest else []),
        pinned,
    ]
