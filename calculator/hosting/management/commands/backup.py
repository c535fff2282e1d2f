from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management.base import BaseCommand

from calculator.hosting.backups import back_up


class Command(BaseCommand):
    help = "Write all builds and loaded catalogues to one file. The server may be running."
    requires_system_checks = ()

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, file: Path, **options: Any) -> str:
        back_up(file)
        return f"Backed up to {file}."
