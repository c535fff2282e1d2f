"""A build inside a wiki on another origin, and copying from the Share panel."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.browser.axe import faults
from tests.calculator.wiki.samples import AWKWARD, awkward_party, roll

CLIPBOARD = ["clipboard-read", "clipboard-write"]


@pytest.fixture
def wiki_page(tmp_path):
    """Publishes HTML on a server of its own, and gives its address."""
    with ThreadingHTTPServer(
        ("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)
    ) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()

        def publish(html):
            (tmp_path / "index.html").write_text(f'<!doctype html><meta charset="utf-8">{html}', "utf-8")
            return f"http://127.0.0.1:{server.server_port}/"

        yield publish
        server.shutdown()


def copied(page, key):
    button = page.locator(f'[data-copy="#share-{key}"]')
    button.click()
    expect(button).to_have_text("Copied")
    return page.evaluate("navigator.clipboard.readText()")


def test_what_is_copied_from_the_share_panel_works_in_a_page_on_another_origin(visit, live_server, wiki_page):
    saved = roll(AWKWARD[2])
    page = visit(saved.address)
    page.context.grant_permissions(CLIPBOARD)
    expect(page.locator("#share textarea")).to_have_count(0)
    page.locator("#share summary").click()
    expect(page.locator("#share img")).to_have_js_property("naturalWidth", 1200)
    assert copied(page, "link") == live_server.url + saved.address
    assert copied(page, "mediawiki") == page.request.get(f"{saved.address}/export.mediawiki").text()
    pictures = "".join(f'<img src="{copied(page, key)}">' for key in ("png", "svg"))

    wiki = visit(wiki_page(copied(page, "iframe") + pictures))
    frame = wiki.frame_locator("iframe")
    expect(frame.locator("h1")).to_have_text(AWKWARD[2])
    expect(frame.locator("dd").first).to_have_text("10.00")
    expect(frame.locator(".chart .plot")).to_be_visible()
    assert wiki.evaluate("[...document.images].map((image) => image.naturalWidth)") == [1200, 1200]
    assert wiki.context.cookies() == []
    with wiki.context.expect_page() as opened:
        frame.get_by_role("link", name="Open in Critlab").click()
    expect(opened.value).to_have_url(live_server.url + saved.pinned_address)


def test_of_all_the_pages_only_the_embed_shows_in_a_frame(new_context, live_server, wiki_page):
    builds, party = awkward_party()
    refusing = ["/dice/", "/builds/", builds[0].address, party.address, f"{party.address}/share"]
    addresses = [f"{party.address}/embed", *refusing]
    page = new_context().new_page()
    page.goto(wiki_page("".join(f'<iframe src="{live_server.url}{at}"></iframe>' for at in addresses)))
    frames = [frame.content_frame() for frame in page.query_selector_all("iframe")]
    assert [frame.url.startswith(live_server.url) for frame in frames] == [True] + [False] * len(refusing)
    expect(frames[0].locator("table").first.locator("tbody th")).to_have_text(AWKWARD)


def test_without_javascript_the_panel_leads_to_a_page_that_fits_a_phone(visit, live_server):
    saved = roll("Щ" * 80)
    page = visit(saved.address, java_script_enabled=False, viewport={"width": 390, "height": 800})
    page.locator("#share summary").click()
    page.locator("#share a").click()
    expect(page.get_by_label("This revision")).to_have_value(live_server.url + saved.pinned_address)
    assert page.evaluate("document.documentElement.scrollWidth") <= 390


def test_axe_finds_nothing_in_the_share_panel_or_the_embed(visit):
    _builds, party = awkward_party()
    for output in ("share", "embed"):
        assert faults(visit(f"{party.address}/{output}")) == []
