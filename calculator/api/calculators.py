"""`POST /api/v1/<system>` and each game's further routes."""

from dataclasses import fields
from typing import Any

from django.http import HttpRequest, HttpResponse
from pydantic import ValidationError

from calculator.api.http import answer, check_flags, endpoint, read_body, refuse_input
from calculator.api.resources import read_query
from calculator.system import AnySystem, ApiRoute
from rules.budget import Budget
from rules.errors import RuleError


def main_address(system: AnySystem) -> str:
    return next(iter(system.api_routes()))


def _main_route(system: AnySystem) -> ApiRoute:
    return system.api_routes()[main_address(system)]


def results_json(
    system: AnySystem, inputs: Any, route: ApiRoute | None = None, **query: Any
) -> dict[str, Any]:
    """Raises RuleError."""
    route = route or _main_route(system)
    return dump_result(system, inputs, route.run(inputs, Budget(), **query), route)


def dump_result(system: AnySystem, inputs: Any, result: Any, route: ApiRoute | None = None) -> dict[str, Any]:
    route = route or _main_route(system)
    data = {field.name: getattr(result, field.name) for field in fields(result)}
    if "warnings" in data:
        data["warnings"] = system.warnings(result)
    return {**data, **route.worded(inputs, result)} if route.worded else data


@endpoint("POST")
def calculate(request: HttpRequest, system: AnySystem, route: ApiRoute) -> HttpResponse:
    body, query = read_body(request), dict(read_query(request, route.query)) if route.query else {}
    try:
        inputs = route.model.model_validate(system.complete(body) if isinstance(body, dict) else body)
        check_flags(body, inputs)
        return answer(results_json(system, inputs, route, **query))
    except (ValidationError, RuleError) as error:
        return refuse_input(error, system.messages)
