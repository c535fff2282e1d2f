"""API routes other than calculations. A view describes itself, and openapi.json finds it among the URLs."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, TypeVar

from django.http import HttpRequest
from pydantic import BaseModel, ValidationError

from calculator.api.http import Refused, View, endpoint, refuse, refuse_input
from calculator.translating import gettext as _

MOST_FILE_MB = 8

Query = TypeVar("Query", bound=BaseModel)


@dataclass(frozen=True)
class Operation:
    method: str
    summary: str
    # Any type that pydantic can describe.
    result: Any
    query: type[BaseModel] | None = None
    # A model for JSON, or `bytes` for a file.
    body: type[BaseModel] | type[bytes] | None = None
    refused: tuple[int, ...] = (422,)


def resource(operation: Operation) -> Callable[[View], View]:
    """An `endpoint` that openapi.json lists, at whatever address it is given."""

    def decorate(view: View) -> View:
        methods = ("GET", "HEAD") if operation.method == "GET" else (operation.method,)
        checked = endpoint(*methods)(view)
        vars(checked)["operation"] = operation
        return checked

    return decorate


def read_query(request: HttpRequest, model: type[Query]) -> Query:
    """Empty parameters and those that the model does not name, such as `lang`, are passed over."""
    try:
        return model.model_validate(
            {name: request.GET[name] for name in model.model_fields if request.GET.get(name)}
        )
    except ValidationError as error:
        raise Refused(refuse_input(error, {})) from error


def read_file(request: HttpRequest) -> bytes:
    content = request.read(MOST_FILE_MB * 2**20 + 1)
    if len(content) > MOST_FILE_MB * 2**20:
        raise Refused(refuse(413, "too_large", _("The limit is %(size)s MB.") % {"size": MOST_FILE_MB}))
    return content
