from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from calculator.catalog import loaded
from calculator.catalog.importers import IMPORTERS, Import, Importer
from calculator.catalog.sheet import FileRefused
from calculator.hosting.schema import migrate

MAX_BYTES = 10_000_000
FAULTS_SHOWN = 20


def _read(importer: Importer, file: Path, encoding: str) -> Import:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise FileRefused("the file is larger than 10 MB")
        text = file.read_text(encoding)
    except OSError as error:
        raise FileRefused(error.strerror) from None
    except UnicodeError:
        raise FileRefused(
            f"this is not {encoding.removesuffix('-sig')} text. Save it as “CSV UTF-8”, "
            "or name its encoding, such as --encoding cp1251 or --encoding utf-16"
        ) from None
    except LookupError as error:
        raise FileRefused(str(error)) from None
    return importer.read(text)


class Command(BaseCommand):
    help = "Load monsters or species from a CSV file, or clear those loaded."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        load = actions.add_parser("load", help="add or update entries: the whole file or nothing")
        load.add_argument("kind", choices=IMPORTERS)
        load.add_argument("file", type=Path)
        load.add_argument("--encoding", default="utf-8-sig", help="the file's encoding (default: UTF-8)")
        clear = actions.add_parser("clear", help="remove every loaded entry; the built-in ones stay")
        clear.add_argument("kind", choices=IMPORTERS)

    def handle(self, action: str, kind: str, **options: Any) -> str:
        migrate()
        importer = IMPORTERS[kind]
        if action == "clear":
            return f"Loaded {kind} removed: {loaded.clear(importer.kind)}."
        try:
            read = _read(importer, options["file"], options["encoding"])
        except FileRefused as refusal:
            faults = list(refusal.args[:FAULTS_SHOWN])
            if more := len(refusal.args) - len(faults):
                faults.append(f"and {more} more")
            raise CommandError(
                "\n  ".join([f"nothing was loaded from {options['file']}:", *faults])
            ) from None
        loaded.store(read.entries)
        for note in read.notes:
            self.stdout.write(f"Note: {note}")
        return f"{kind.capitalize()} loaded: {len(read.entries)}."
