"""Why a file cannot be imported, in words that say what it seems to be."""

from calculator.display.words import Words
from calculator.translating import gettext
from calculator.translating import gettext_lazy as _

_SEEMS: dict[str, Words] = {
    "empty": _("No file was chosen, or it is empty."),
    "too_large": _("The file is larger than 8 MB."),
    "image": _("This is a picture, and Critlab cannot read pictures."),
    "archive": _("This is an archive or an office document. If a sheet is inside, unpack it first."),
    "web_page": _("This is a web page or an XML file."),
    "address": _("This is an address, and Critlab fetches nothing. Open it yourself and save what it shows."),
    "encoding": _("This is not UTF-8 or UTF-16 text. Export the sheet again, or save it as UTF-8."),
    "text": _("This is plain text or a table."),
    "damaged_json": _(
        "This JSON is damaged or cut short near line %(line)s. Copy or export all of it again."
    ),
    "too_complex": _("This file holds far more than any character sheet."),
    "private": _("This is D&D Beyond’s refusal, not a character. Make the character public and try again."),
    "foundry_other": _("This is a Foundry monster, item or other record, not a player’s character."),
    "critlab": _("This is Critlab’s own file. A library export is imported on the My builds page."),
    "other_json": _("This is JSON, but not a character in a format that Critlab knows."),
    "damaged_pdf": _("This PDF is damaged or cut short."),
    "locked_pdf": _("This PDF is locked. Save a copy without its password."),
    "flat_pdf": _("This PDF has no form fields: it was printed or scanned."),
    "other_pdf": _("This PDF’s form is blank, or is not the 2014 character sheet or D&D Beyond’s."),
    "no_character": _("This sheet has neither a class nor ability scores."),
}


class NotASheet(Exception):
    def __init__(self, code: str, line: int = 0) -> None:
        self.code, self.line = code, line

    @property
    def message(self) -> str:
        works = gettext(
            "JSON from D&D Beyond, Foundry or Long Story Short works, and so does a fillable PDF."
        )
        return f"{_SEEMS[self.code] % {'line': self.line}} {works}"
