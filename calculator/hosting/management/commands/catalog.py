from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand, CommandError

from calculator.catalog import loaded
from calculator.catalog.tables import IMPORTERS, FileRefused, csv_grids, workbook_grids
from calculator.catalog.tables.grid import Grid
from calculator.hosting.schema import migrate

MAX_BYTES = 10_000_000
FAULTS_SHOWN = 20


def _grids(file: Path, encoding: str) -> list[Grid]:
    try:
        if file.stat().st_size > MAX_BYTES:
            raise FileRefused("the file is larger than 10 MB")
        if file.suffix.lower() in (".xls", ".ods", ".numbers"):
            raise FileRefused(f"{file.suffix} is not read. Save it as .xlsx or as “CSV UTF-8”")
        content = file.read_bytes()
        return (
            workbook_grids(content) if content.startswith(b"PK\3\4") else csv_grids(content.decode(encoding))
        )
    except OSError as error:
        raise FileRefused(error.strerror) from None
    except UnicodeError:
        raise FileRefused(
            f"this is not {encoding.removesuffix('-sig')} text. Save it as “CSV UTF-8”, "
            "or name its encoding, such as --encoding cp1251 or --encoding utf-16"
        ) from None
    except LookupError as error:
        raise FileRefused(str(error)) from None


def _refusal(file: Path, faults: list[str], advice: str = "") -> CommandError:
    lines = [f"nothing was loaded from {file}:", *faults[:FAULTS_SHOWN]]
    if len(faults) > FAULTS_SHOWN:
        lines.append(f"and {len(faults) - FAULTS_SHOWN} more")
    return CommandError("\n  ".join(lines) + advice)


class Command(BaseCommand):
    help = "Load monsters or species from a CSV file or a workbook, or clear those loaded."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        actions = parser.add_subparsers(dest="action", required=True)
        load = actions.add_parser("load", help="add or update entries: the whole file or nothing")
        load.add_argument("kind", choices=IMPORTERS)
        load.add_argument("file", type=Path, help="CSV or .xlsx")
        load.add_argument("--encoding", default="utf-8-sig", help="a CSV file's encoding (default: UTF-8)")
        load.add_argument("--skip-bad-rows", action="store_true", help="load the good rows, list the others")
        clear = actions.add_parser("clear", help="remove every loaded entry; the built-in ones stay")
        clear.add_argument("kind", choices=IMPORTERS)

    def handle(self, action: str, kind: str, **options: Any) -> str:
        migrate()
        importer = IMPORTERS[kind]
        if action == "clear":
            return f"Loaded {kind} removed: {loaded.clear(importer.kind)}."
        file = options["file"]
        try:
            read = importer.read(_grids(file, options["encoding"]))
        except FileRefused as refusal:
            raise _refusal(file, list(refusal.args)) from None
        faults = [f"row {number}: {fault}" for number in sorted(read.faults) for fault in read.faults[number]]
        if not read.entries:
            raise _refusal(file, faults)
        if faults and not options["skip_bad_rows"]:
            raise _refusal(file, faults, f"\nAdd --skip-bad-rows to load the rest ({len(read.entries)}).")
        loaded.store(read.entries)
        for line in [*(f"Note: {note}" for note in read.notes), *(f"Skipped {fault}" for fault in faults)]:
            self.stdout.write(line)
        skipped = f" Rows skipped: {len(read.faults)}." if faults else ""
        return f"{kind.capitalize()} loaded: {len(read.entries)}.{skipped}"
