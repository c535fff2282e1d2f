"""Every export, by the extension in its address."""

from collections.abc import Callable
from dataclasses import dataclass

from calculator.wiki import data, tables
from calculator.wiki.sheet import Sheet


@dataclass(frozen=True)
class Format:
    title: str
    write: Callable[[Sheet], str]
    # Markup is plain text, so that a browser shows it ready to copy.
    content_type: str = "text/plain; charset=utf-8"
    download: bool = False


FORMATS = {
    "mediawiki": Format("MediaWiki", tables.MediaWiki().write),
    "dokuwiki": Format("DokuWiki", tables.DokuWiki().write),
    "md": Format("Markdown", tables.Markdown().write),
    "bbcode": Format("BBCode", tables.BBCode().write),
    "csv": Format("CSV", data.write_csv, "text/csv; charset=utf-8", download=True),
    "json": Format("JSON", data.write_json, "application/json"),
}
