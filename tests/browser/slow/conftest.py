"""Chromium and Firefox, on a phone's screen, behind a slow line that can be cut.

These go through WebDriver, since Playwright cannot drive a stock Firefox.
"""

import threading

import pytest
from selenium import webdriver

from tests.browser.chromium import THRIFTY_FLAGS
from tests.browser.slow.line import Line
from tests.browser.slow.tab import Tab, resize

CHROMIUM_FLAGS = [
    *THRIFTY_FLAGS,
    "--headless",
    "--no-sandbox",
    "--disable-background-networking",
    "--force-prefers-reduced-motion",
    "--hide-scrollbars",
    "--accept-lang=en-GB",
    # It then ends with its driver, even when a script has started it.
    "--remote-debugging-pipe",
]
FIREFOX_PREFERENCES = {
    "dom.confirm_repost.testing.always_accept": True,
    # Less to start and to draw.
    "browser.newtab.preload": False,
    "dom.ipc.processPrelaunch.enabled": False,
    "fission.autostart": False,
    "layout.frame_rate": 20,
    "ui.prefersReducedMotion": 1,
    # Less to do at each page.
    "browser.chrome.site_icons": False,
    "browser.ml.enable": False,
    "browser.pagethumbnails.capturing_disabled": True,
    "browser.translations.enable": False,
    "extensions.formautofill.addresses.supported": "off",
    "extensions.formautofill.creditCards.supported": "off",
    "extensions.webcompat.perform_injections": False,
    "javascript.options.ion": False,
    "layout.spellcheckDefault": 0,
    "places.history.enabled": False,
    "reader.parse-on-load.enabled": False,
    "signon.rememberSignons": False,
}


def chromium(program, chromium_program):
    options = webdriver.ChromeOptions()
    options.binary_location = chromium_program
    for flag in CHROMIUM_FLAGS:
        options.add_argument(flag)
    return webdriver.Chrome(options, webdriver.ChromeService(program("chromedriver")))


def firefox(program, _chromium_program):
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr", "firefox")
    options.add_argument("-headless")
    options.enable_bidi = True
    options.preferences.update(FIREFOX_PREFERENCES)
    return webdriver.Firefox(options, webdriver.FirefoxService(program("geckodriver")))


@pytest.fixture(scope="package", params=[chromium, firefox], ids=lambda start: start.__name__)
def driver(request, program, chromium_program):
    with request.param(program, chromium_program) as started:
        resize(started, 390)
        yield started


@pytest.fixture(scope="package")
def line(live_server):
    with Line(live_server.thread.port) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def tab(driver, line, transactional_db):
    """A new user."""
    line.reset()
    yield Tab(driver, line)
    line.reset()
    driver.get(f"{line.url}/healthz")
    driver.delete_all_cookies()
