"""Chromium with few processes. Starting one and warming it up costs more than most tests do."""

from collections import defaultdict
from contextlib import contextmanager

THRIFTY_FLAGS = [
    "--disable-gpu",
    "--in-process-gpu",
    "--renderer-process-limit=1",
    "--enable-features=NetworkServiceInProcess2",
    "--disable-features=PaintHolding,RenderDocument,SpareRendererForSitePerProcess",
    # No page lives long enough to repay the optimising of its scripts.
    "--js-flags=--no-maglev,--no-opt,--always-sparkplug,--min-semi-space-size=32,--single-threaded-gc",
]
DESKTOP = {"width": 1280, "height": 720}


class Profiles:
    """Playwright's contexts, each lent to one user at a time.

    The site knows a user by cookies and by the tab's own storage, so a new tab without cookies is a new user.
    """

    def __init__(self, browser, site):
        self._browser, self._site = browser, site
        self._free = defaultdict(list)

    def _new(self, **options):
        context = self._browser.new_context(base_url=self._site, reduced_motion="reduce", **options)
        # A blank tab keeps the process alive between users.
        context.new_page()
        return context

    @contextmanager
    def new_user(self, *, locale="en-GB", java_script_enabled=True, viewport=DESKTOP, color_scheme="light"):
        free = self._free[locale, java_script_enabled]
        context = free.pop() if free else self._new(locale=locale, java_script_enabled=java_script_enabled)
        context.clear_cookies()
        page = context.new_page()
        page.set_viewport_size(viewport)
        page.emulate_media(color_scheme=color_scheme)
        yield page
        for tab in context.pages[1:]:
            tab.close()
        context.clear_permissions()
        context.set_offline(False)
        free.append(context)
