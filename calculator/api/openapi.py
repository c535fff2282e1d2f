"""openapi.json, made from the same models that validate the requests."""

import re
from collections.abc import Iterator
from functools import cache
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.urls import URLResolver, get_resolver
from pydantic import BaseModel, TypeAdapter
from pydantic.json_schema import JsonSchemaMode

from calculator.api.calculators import main_address
from calculator.api.http import answer, endpoint
from calculator.api.resources import MOST_FILE_MB, Operation
from calculator.registry import SYSTEMS

Schema = dict[str, Any]

TEXT = {"type": "string"}
REVISION = {"type": "integer", "minimum": 1}
NAME = {"type": "string", "minLength": 1, "maxLength": 80}
REFUSALS = {
    401: "No edit key was sent, or the server wants its password",
    403: "The key does not allow this, or the password is wrong",
    404: "No such build or revision",
    409: "`revision` is not the latest",
    410: "The build was deleted",
    413: f"The body is over 256 KB, or a file over {MOST_FILE_MB} MB",
    422: "The input was refused",
    429: "Too many writes; see Retry-After",
    503: "The server or its database is busy, or the database is full or damaged",
    507: "The server's storage is full",
}
WRITE_HEADERS = [
    {"name": "Idempotency-Key", "in": "header", "schema": {"type": "string", "minLength": 16}},
    {"name": "Critlab-Password", "in": "header", "schema": TEXT},
]


def _object(properties: Schema, optional: tuple[str, ...] = (), closed: bool = False) -> Schema:
    required = [name for name in properties if name not in optional]
    return {
        "type": "object",
        "properties": properties,
        "required": required,
        "additionalProperties": not closed,
    }


def _json(schema: Schema) -> Schema:
    return {"content": {"application/json": {"schema": schema}}}


def _operation(
    name: str, summary: str, body: Schema | None, status: int, result: Schema | None, refused: tuple[int, ...]
) -> Schema:
    errors = _json({"$ref": "#/components/schemas/Errors"})
    responses = {str(code): {"description": REFUSALS[code], **errors} for code in sorted(refused)}
    done = {str(status): {"description": "Done", **(_json(result) if result else {})}}
    request = {"requestBody": {"required": True, **_json(body)}} if body else {}
    return {"operationId": name, "summary": summary, **request, "responses": done | responses}


def _build_paths(inputs: dict[str, Schema], results: list[Schema]) -> Schema:
    any_inputs = {"anyOf": list(inputs.values())}
    naming = {"name": NAME, "notes": TEXT, "author": {"type": "string", "maxLength": 40}}
    optional = ("notes", "author", "merge")
    new = [
        _object({"system": {"const": slug}, **naming, "inputs": schema}, optional, True)
        for slug, schema in inputs.items()
    ]
    change = _object(
        {**naming, "inputs": any_inputs, "revision": REVISION, "merge": {"type": "boolean"}}, optional, True
    )
    created = _object({"id": TEXT, "url": TEXT, "revision": REVISION, "edit_key": TEXT})
    about = {
        "id": TEXT,
        "system": {"enum": list(inputs)},
        **dict.fromkeys(naming, TEXT),
        "revision": REVISION,
    }
    build = _object({**about, "inputs": any_inputs, "results": {"anyOf": [*results, {"type": "null"}]}})
    writing: Schema = {"parameters": WRITE_HEADERS}
    keyed: Schema = writing | {"security": [{"editKey": []}]}
    writes, lost, stores = (401, 403, 422, 429, 503), (404, 410), (413, 507)
    return {
        "/api/v1/builds": {
            "post": _operation("create_build", "Save a build", {"oneOf": new}, 201, created, writes + stores)
            | writing
        },
        "/api/v1/builds/{id}": {
            "parameters": [{"name": "id", "in": "path", "required": True, "schema": TEXT}],
            "get": _operation("read_build", "Read a build", None, 200, build, (*lost, 422, 503))
            | {"parameters": [{"name": "revision", "in": "query", "schema": REVISION}]},
            "put": _operation(
                "update_build", "Add a revision", change, 200, build, (*writes, *lost, *stores, 409)
            )
            | keyed,
            "delete": _operation("delete_build", "Delete a build", None, 204, None, writes + lost) | keyed,
        },
    }


def _resources(resolver: URLResolver, above: str = "/") -> Iterator[tuple[str, Operation]]:
    for route in resolver.url_patterns:
        address = above + re.sub(r"<(?:\w+:)?(\w+)>", r"{\1}", str(route.pattern))
        if isinstance(route, URLResolver):
            yield from _resources(route, address)
        elif operation := getattr(route.callback, "operation", None):
            yield address, operation


def _query_parameters(model: type[BaseModel] | None) -> Iterator[Schema]:
    """A list is one parameter, with commas."""
    query = model.model_json_schema() if model else {"properties": {}}
    for name, schema in query["properties"].items():
        parameter = {
            "name": name,
            "in": "query",
            "required": name in query.get("required", ()),
            "schema": schema,
        }
        yield parameter | ({"explode": False} if schema.get("type") == "array" else {})


def _resource_path(address: str, operation: Operation, body: Schema | None, result: Schema) -> Schema:
    name = re.sub(r"\W+", "_", address.removeprefix("/api/v1/")).strip("_")
    described = _operation(name, operation.summary, body, 200, result, (*operation.refused, 503))
    if operation.body is bytes:
        file = {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}}
        described["requestBody"] = {"required": True, "content": file}
    described["parameters"] = [
        *(
            {"name": name, "in": "path", "required": True, "schema": TEXT}
            for name in re.findall(r"{(\w+)}", address)
        ),
        *_query_parameters(operation.query),
    ]
    return {operation.method.lower(): described}


@cache
def description() -> Schema:
    routes = {address: route for system in SYSTEMS.values() for address, route in system.api_routes().items()}
    wanted: list[tuple[str, JsonSchemaMode, TypeAdapter[Any]]] = []
    for address, route in routes.items():
        wanted += [
            (address, "validation", TypeAdapter(route.model)),
            (address, "serialization", TypeAdapter(route.result)),
        ]
    resources = dict(_resources(get_resolver()))
    for address, operation in resources.items():
        wanted.append((address, "serialization", TypeAdapter(operation.result)))
        if operation.body not in (None, bytes):
            wanted.append((address, "validation", TypeAdapter(operation.body)))
    references, definitions = TypeAdapter.json_schemas(wanted, ref_template="#/components/schemas/{model}")
    schemas = definitions.get("$defs", {})
    paths = {}
    for address, route in routes.items():
        result = references[address, "serialization"]
        properties = schemas[result["$ref"].rpartition("/")[2]]["properties"]
        properties.update(route.worded_schema)
        if "warnings" in properties:
            properties["warnings"] = {"type": "array", "items": TEXT}
        body, name = references[address, "validation"], re.sub(r"\W", "_", address)
        paths[f"/api/v1/{address}"] = {
            "post": _operation(name, route.summary, body, 200, result, (413, 422, 503))
            | ({"parameters": list(_query_parameters(route.query))} if route.query else {})
        }
    for address, operation in resources.items():
        sent, result = references.get((address, "validation")), references[address, "serialization"]
        paths[address] = _resource_path(address, operation, sent, result)
    main = {slug: main_address(system) for slug, system in SYSTEMS.items()}
    paths |= _build_paths(
        {slug: references[address, "validation"] for slug, address in main.items()},
        [references[address, "serialization"] for address in main.values()],
    )
    error = _object({"field": TEXT, "code": TEXT, "message": TEXT})
    schemas["Errors"] = _object({"errors": {"type": "array", "items": error}})
    return {
        "openapi": "3.1.0",
        "info": {"title": "Critlab", "version": "1"},
        "paths": paths,
        "components": {
            "schemas": schemas,
            "securitySchemes": {"editKey": {"type": "http", "scheme": "bearer"}},
        },
    }


@endpoint("GET", "HEAD")
def document(request: HttpRequest) -> HttpResponse:
    return answer(description())
