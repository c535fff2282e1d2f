"""Prints the tables of docs/performance.md."""

import os
import platform
from argparse import ArgumentParser
from importlib import import_module
from importlib.metadata import version
from tempfile import TemporaryDirectory

PARTS = ("targets", "load", "limits", "pages")


def main() -> None:
    parser = ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=PARTS, default=PARTS, help="the tables to print")
    parts = parser.parse_args().only

    # As on the site, and before numpy is first imported.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    from benchmarks.site import Site, server, use_data_folder

    libraries = ", ".join(f"{name} {version(name)}" for name in ("Django", "numpy", "icepool"))
    machine = f"{platform.system()} on {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}; Python {platform.python_version()}, {libraries}.")
    with TemporaryDirectory(prefix="critlab-benchmarks-") as folder:
        use_data_folder(folder)
        with server() as port:
            site = Site()
            for part in parts:
                import_module(f"benchmarks.{part}").run(site, port)


if __name__ == "__main__":
    main()
