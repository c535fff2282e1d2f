"""`/api/v1/builds`. Rights come from the `Authorization` header alone, never from a cookie."""

from typing import Annotated, Any, TypeVar

from django.http import Http404, HttpRequest, HttpResponse
from pydantic import Field, ValidationError

from calculator.addresses import absolute
from calculator.api.calculators import dump_result, results_json
from calculator.api.http import Refused, answer, check_flags, endpoint, read_body, refuse, refuse_input
from calculator.library import access, gists, store
from calculator.library.gists import Gist, gist_of_build
from calculator.library.naming import Naming
from calculator.library.refusals import Gone, SaveRefused, answers_gone
from calculator.library.revising import changed, merged, save_over
from calculator.library.saving import whole
from calculator.library.store import BUILD, LAST_REVISION, Saved, SystemSlug
from calculator.library.writes import Write, write_for_program
from calculator.live.calculation import REFUSED
from calculator.registry import SYSTEMS
from calculator.system import AnySystem
from calculator.translating import gettext as _
from rules.budget import Budget
from rules.errors import RuleError
from rules.inputs import Between


class NewBuild(Naming):
    system: SystemSlug
    inputs: dict[str, Any]


class ChangedBuild(Naming):
    inputs: dict[str, Any]
    revision: Annotated[int, Field(strict=True), Between(1, LAST_REVISION)]
    # Asked for, since a client that expects 409 would take a merged answer for its own inputs.
    merge: Annotated[bool, Field(strict=True)] = False


Body = TypeVar("Body", bound=Naming)


def _body(request: HttpRequest, model: type[Body]) -> Body:
    try:
        return model.model_validate(read_body(request))
    except ValidationError as error:
        raise Refused(refuse_input(error, {})) from error


def _worked_out(system: AnySystem, data: dict[str, Any]) -> tuple[dict[str, Any], dict[str, Any], Gist]:
    """The inputs to store, their results and their gist. What cannot be worked out is not saved."""
    try:
        inputs = system.validate(data)
        check_flags(data, inputs)
        result = system.evaluate(inputs, Budget())
        return system.dump(inputs), dump_result(system, inputs, result), gist_of_build(system, inputs, result)
    except REFUSED as error:
        raise Refused(refuse_input(error, system.messages, under="inputs")) from error


def _bearer(request: HttpRequest) -> str:
    scheme, _space, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        response = refuse(401, "no_key", _("Send the edit key as “Authorization: Bearer <edit_key>”."))
        response["WWW-Authenticate"] = "Bearer"
        raise Refused(response)
    return secret


def _keyed(request: HttpRequest, id: str) -> Saved:
    """The build, deleted or not, if the request's key allows what it asks."""
    key = access.find_key(_bearer(request))
    [saved] = store.load_many([(id, None)])
    if saved is None:
        raise Http404
    # What the operator removed has no name or keys left.
    if not saved.name:
        raise Gone
    if key is None or key.item_id != id or (request.method == "DELETE" and not key.owns):
        raise SaveRefused(403, _("This key does not allow that."))
    return saved


def _results(saved: Saved) -> dict[str, Any] | None:
    try:
        return results_json(saved.system, saved.inputs)
    except RuleError:
        # Too much work for today's budget. The build itself is still given.
        return None


def _described(request: HttpRequest, saved: Saved, results: dict[str, Any] | None) -> HttpResponse:
    about = {"id": saved.id, "url": absolute(request, saved.address), "system": saved.system.slug}
    text = {"name": saved.name, "notes": saved.notes, "author": saved.author, "revision": saved.revision}
    return answer({**about, **text, "inputs": saved.content, "results": results})


def _read(request: HttpRequest, id: str) -> HttpResponse:
    number = whole(request.GET, "revision")
    if "revision" in request.GET and not number:
        return refuse_input(RuleError("out_of_range", "revision", low=1, high=LAST_REVISION), {})
    saved = store.load(BUILD, id, number)
    return _described(request, saved, _results(saved))


def _update(request: HttpRequest, found: Saved) -> HttpResponse:
    if found.deleted:
        raise Gone
    body = _body(request, ChangedBuild)
    data, results, gist = _worked_out(found.system, body.inputs)

    def revise(_write: Write) -> str:
        latest = store.latest_for_writing(BUILD, found.id)
        [base] = store.load_many([(found.id, body.revision)])
        if base is None or not (body.merge or base.revision == latest.revision):
            raise store.stale(latest.revision, body.revision)
        # A client that knows nothing of authors must not erase one.
        naming = (
            body if "author" in body.model_fields_set else body.model_copy(update={"author": base.author})
        )
        saved = save_over(latest, merged(base, changed(latest, naming, data), latest, {}))
        if saved.data == data:
            gists.keep([(saved.id, gists.stamp(saved.revision), gist)])
        return str(saved.revision)

    saved = store.load(BUILD, found.id, int(write_for_program(request, revise).outcome))
    return _described(request, saved, results if saved.content == data else _results(saved))


@endpoint("POST")
@answers_gone
def builds(request: HttpRequest) -> HttpResponse:
    new = _body(request, NewBuild)
    system = SYSTEMS[new.system]
    data, _results, gist = _worked_out(system, new.inputs)

    def create(write: Write) -> str:
        id = store.create(BUILD, system, new, data, owner=None).id
        gists.keep([(id, gists.stamp(1), gist)])
        access.issue_key(write.secret("key"), item_id=id, owns=True)
        return id

    done = write_for_program(request, create)
    id, url = done.outcome, absolute(request, store.address_of(BUILD, done.outcome))
    response = answer({"id": id, "url": url, "revision": 1, "edit_key": done.secret("key")}, 201)
    response["Location"] = absolute(request, f"/api/v1/builds/{id}")
    response["Cache-Control"] = "no-store"
    return response


@endpoint("GET", "HEAD", "PUT", "DELETE")
@answers_gone
def build(request: HttpRequest, id: str) -> HttpResponse:
    if request.method in ("GET", "HEAD"):
        return _read(request, id)
    found = _keyed(request, id)
    if request.method == "PUT":
        return _update(request, found)
    write_for_program(request, lambda _write: store.set_deleted(store.load(BUILD, id).id, True))
    return HttpResponse(status=204)
