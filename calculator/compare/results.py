"""A comparison's results, for its editor and its reading view alike."""

from typing import Any

from calculator.compare.address import query_of
from calculator.compare.alone import Queue
from calculator.compare.comparison import Comparison
from calculator.compare.party import party_address
from calculator.compare.verdict import verdict
from calculator.display.blocks import SlowPanel
from calculator.library.store import Saved
from calculator.translating import get_language


def results_context(comparison: Comparison, shown: Saved | None = None) -> dict[str, Any]:
    """In the reading view of what is `shown`, slow panels' curves are worked out once for all readers."""
    query, system = query_of(comparison.evaluated()), comparison.system
    settings = f"lang={get_language()}{'&kept=1' if shown else ''}"
    slow = []
    for name, overlay in system.overlays_for(comparison.present).items():
        route = f"/compare/{system.slug}/overlay/{name}"
        link = f"{route}?{query}&lang={get_language()}"
        slow.append(SlowPanel(name, overlay.title, f"{route}?{settings}", link, open=overlay.first))
    return {
        "comparison": comparison,
        "verdict": verdict(comparison),
        "panels": [
            *(panel for panel in slow if panel.open),
            *comparison.panels,
            *(panel for panel in slow if not panel.open),
        ],
        "query": query,
        "queue": Queue.of(comparison, query, shown),
        "party_address": party_address(comparison, query),
    }
