"""The headline figures of many saved things, in a constant number of queries.

A save leaves its build's gist behind. What has none that holds (after an import, an upgrade, or a change to a
comparison's builds) is worked out here, a bounded share on each request.
"""

from collections.abc import Sequence
from contextlib import suppress

from django.db.models import F

from calculator.compare.comparison import Comparison, columns_of, load_places
from calculator.library import gists
from calculator.library.gists import Gist, Wording, gist_of_build, in_every_language
from calculator.library.models import Headline, Item, Revision
from calculator.library.refusals import DATABASE_FAULTS
from calculator.library.store import BUILD, COMPARISON, ID, Saved, saved_of
from calculator.live.calculation import REFUSED
from rules.budget import REQUEST_UNITS, Budget
from rules.errors import refusals

# Nothing new is begun past this. The last one begun has a whole budget, as on its own page.
SHARE = 300_000
# Reading and wording one item, which its game does not charge for.
UNITS_AN_ITEM = 2_000
MOST_COMPARISONS = 25


def _of_build(saved: Saved, budget: Budget) -> Gist:
    system = saved.system
    try:
        return gist_of_build(system, saved.inputs, system.evaluate_live(saved.inputs, budget))
    except REFUSED as error:
        refusal = refusals(error)[0]
        return Gist(by_language=in_every_language(lambda: Wording(about=system.say(refusal))))


def _of_comparison(saved: Saved, builds: Sequence[Saved | None], budget: Budget) -> Gist:
    """Its leader's figure."""
    system, lineup = saved.system, saved.lineup
    columns = columns_of(system, lineup.entries, builds)
    comparison = Comparison(system, columns, lineup.shared, lineup.baseline, budget).evaluated()
    members = [place.build for place in lineup.entries if place.build and ID.fullmatch(place.build)]
    if not comparison.ranking:
        return Gist(by_language=in_every_language(Wording), members=members)
    at = next(at for at, column in enumerate(columns) if column is comparison.ranking[0][0])
    leader, key = comparison.contenders[at], comparison.figure_rows[0].key
    assert leader

    def worded() -> Wording:
        [figure] = (one for one in system.compare_figures(leader.inputs, leader.result) if one.key == key)
        name = columns_of(system, lineup.entries, builds)[at].name
        conditions = " · ".join(system.conditions(leader.inputs))
        return Wording(label=str(figure.label), text=figure.text, about=f"★ {name}", conditions=conditions)

    levels = {system.level(one.inputs) for one in comparison.present}
    return Gist(
        by_language=in_every_language(worded),
        key=key,
        value=comparison.ranking[0][1].value,
        level=levels.pop() if len(levels) == 1 else None,
        members=members,
    )


def _latest(items: Sequence[Item]) -> list[Saved]:
    by_id = {item.id: item for item in items}
    rows = Revision.objects.filter(item__in=list(by_id), number=F("item__latest_revision"))
    found = {row.item_id: row for row in rows}
    return [saved_of(item, found[id]) for id, item in by_id.items() if id in found]


def _work_out(items: Sequence[Item]) -> dict[str, Gist]:
    """As many as one request's share covers, and at least one."""
    builds = [item for item in items if item.kind == BUILD][: SHARE // UNITS_AN_ITEM]
    waiting = _latest([*builds, *[item for item in items if item.kind == COMPARISON][:MOST_COMPARISONS]])
    places = [place for saved in waiting if saved.kind == COMPARISON for place in saved.lineup.entries]
    members = iter(load_places(places))
    done, spent = [], 0.0
    # One budget for what the games leave uncounted, so that the server sees how heavy the request is.
    Budget().charge(len(waiting) * UNITS_AN_ITEM)
    for saved in waiting:
        budget = Budget()
        if saved.kind == BUILD:
            done.append((saved.id, gists.stamp(saved.revision), _of_build(saved, budget)))
        else:
            held = [next(members) for _place in saved.lineup.entries]
            gist, by_id = _of_comparison(saved, held, budget), {one.id: one for one in held if one}
            done.append((saved.id, gists.stamp(saved.revision, map(by_id.get, gist.members)), gist))
        if (spent := spent + UNITS_AN_ITEM + REQUEST_UNITS - budget.left) >= SHARE:
            break
    # A full or locked database still shows its lists.
    with suppress(*DATABASE_FAULTS):
        gists.keep(sorted(done, key=lambda one: one[0]))
    return {id: gist for id, _stamp, gist in done}


def gists_of(items: Sequence[Item]) -> dict[str, Gist]:
    """By id, of builds and comparisons that are not deleted. One left out waits for a later request."""
    items = [item for item in items if item.kind in (BUILD, COMPARISON) and not item.deleted]
    rows = Headline.objects.filter(item__in=[item.id for item in items])
    kept = {row.item_id: (row.stamp, Gist.model_validate_json(row.gist)) for row in rows}
    ids = {id for _stamp, gist in kept.values() for id in gist.members}
    members = {item.id: item for item in Item.objects.filter(id__in=ids).only("latest_revision", "deleted")}
    found = {}
    for item in items:
        stamp, gist = kept.get(item.id, ("", None))
        if gist and stamp == gists.stamp(item.latest_revision, map(members.get, gist.members)):
            found[item.id] = gist
    missing = [item for item in items if item.id not in found]
    return found | _work_out(missing) if missing else found
