from contextlib import ExitStack

import pytest
from playwright.sync_api import expect
from pytest_django.live_server_helper import LiveServer

from tests.browser.chromium import THRIFTY_FLAGS, Profiles
from tests.remembering import results_remembered  # noqa: F401

# The tests share their cores.
expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def chromium_program(program):
    """The headless shell needs half the processor time of the whole browser."""
    return program("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def browser_type_launch_args(browser_type_launch_args, chromium_program):
    return {**browser_type_launch_args, "executable_path": chromium_program, "args": THRIFTY_FLAGS}


@pytest.fixture(scope="session")
def live_server():
    """The site serves its own static files, as in production, so that browsers keep them between pages."""
    server = LiveServer("localhost", start=False)
    server.thread.static_handler = lambda site: site
    server.start()
    yield server
    server.stop()


@pytest.fixture(scope="session")
def profiles(browser, live_server):
    return Profiles(browser, live_server.url)


@pytest.fixture
def visit(profiles, transactional_db):
    """`visit("/dice/", java_script_enabled=False)` opens a page as a new user. Script errors fail."""
    faults = []

    def open_page(address, **options):
        page = tabs.enter_context(profiles.new_user(**options))
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page.goto(address)
        return page

    with ExitStack() as tabs:
        yield open_page
    assert faults == []
