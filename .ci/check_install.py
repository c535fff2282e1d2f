"""Installs a wheel or a git address in a new environment outside the checkout, and uses what it serves."""

import os
import re
import subprocess
import sys
import tempfile
import venv
from pathlib import Path
from urllib.parse import urlencode
from urllib.request import ProxyHandler, build_opener

from bs4 import BeautifulSoup

from tests.pages import form_data

GAMES = ("dice", "dnd5e", "fantasy", "lineage2", "league17")
# A game, what is typed into its pickers, and what one of them must offer.
SEARCHES = (
    ("dnd5e", "goblin", "Хобгоблин"),
    ("dnd5e", "fireball", "Огненный шар"),
    ("league17", "25", "Pikachu"),
)


def check_site(address: str) -> None:
    opener = build_opener(ProxyHandler({}))

    def fetch(path: str, form: bytes | None = None) -> str:
        with opener.open(address + path, form, timeout=60) as response:
            return str(response.read().decode())

    pages = {game: fetch(f"/{game}/?lang=ru") for game in GAMES}
    for game, page in pages.items():
        assert 'lang="ru"' in page, f"{game} is not in Russian"
        assert "Рассчитать" in page, f"{game} is not translated"
    files = set(re.findall(r'"(/static/[^"]+)"', "".join(pages.values())))
    assert {"/static/critlab.css", "/static/critlab.js"} <= files, files
    for file in files:
        assert fetch(file), f"{file} is empty"
    for game, typed, offered in SEARCHES:
        page = BeautifulSoup(pages[game], "html.parser")
        found = (
            fetch(
                picker["hx-post"], urlencode(form_data(page) | {picker["name"]: typed}, doseq=True).encode()
            )
            for picker in page.select(".picker input")
        )
        assert any(offered in fragment for fragment in found), f"{typed} does not find {offered}"


def main(requirement: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        programs = Path(folder, "venv", "bin")
        environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
        environment["CRITLAB_DATA_DIR"] = str(Path(folder, "data"))
        venv.create(programs.parent, with_pip=True)
        install = [programs / "pip", "install", "--quiet", requirement]
        subprocess.run(install, cwd=folder, env=environment, check=True)
        serve = [programs / "critlab", "serve", "--port", "0"]
        with subprocess.Popen(
            serve, cwd=folder, env=environment, stdout=subprocess.PIPE, text=True
        ) as server:
            try:
                assert server.stdout
                address = re.search(r"http://[\d.:]+", server.stdout.readline())
                assert address, "the server did not start"
                check_site(address[0])
            finally:
                server.terminate()
    print(f"{requirement} serves the Russian pages, their static files and the catalogues.")


if __name__ == "__main__":
    main(sys.argv[1])
