"""The real parsers, run from the command line on folders of their own."""

import subprocess
from pathlib import Path

import pytest

DOKUWIKI_FOLDERS = "pages attic media media_attic meta media_meta cache index locks tmp log"


def run(*command, text=""):
    done = subprocess.run(command, input=text, capture_output=True, encoding="utf-8", timeout=120)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def script(program, path):
    """`program` finds only what is executable; a PHP script need not be."""
    return path if path.exists() else program(str(path))


@pytest.fixture(scope="session")
def mediawiki(program, tmp_path_factory):
    php, home = program("php"), tmp_path_factory.mktemp("mediawiki")
    install = script(program, Path("/usr/share/mediawiki/maintenance/install.php"))
    places = ["--dbtype", "sqlite", "--dbpath", home, "--confpath", home, "--server", "http://localhost"]
    run(php, install, *places, "--pass", "only-for-this-test", "Test", "Admin")
    return lambda text: run(
        php, install.with_name("parse.php"), "--conf", home / "LocalSettings.php", text=text
    )


@pytest.fixture(scope="session")
def dokuwiki(program, tmp_path_factory):
    php, home = program("php"), tmp_path_factory.mktemp("dokuwiki")
    render = script(program, Path("/usr/share/dokuwiki/bin/render.php"))
    for folder in DOKUWIKI_FOLDERS.split():
        (home / folder).mkdir()
    (home / "local.php").write_text(f"<?php $conf['savedir'] = '{home}';")
    (home / "prepend.php").write_text(f"<?php define('DOKU_CONF', '{home}/');")
    return lambda text: run(php, "-d", f"auto_prepend_file={home}/prepend.php", render, text=text)


@pytest.fixture(scope="session")
def md(program):
    extensions = ["-e", "table", "-e", "strikethrough", "-e", "footnotes", "--unsafe", "--smart"]
    return lambda text: run(program("cmark-gfm"), *extensions, text=text)
