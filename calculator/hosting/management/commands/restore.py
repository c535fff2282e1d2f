from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from calculator.hosting.backups import restore


class Command(BaseCommand):
    help = "Replace all data with a backup's, keeping a copy of the old. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> str:
        replaced = restore(file)
        return f"Restored {file}." + (f" The data it replaced is in {replaced}" if replaced else "")
