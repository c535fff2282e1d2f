"""Reading and refusing JSON requests."""

from collections.abc import Callable, Mapping
from functools import cache, wraps
from typing import Any

from django.core.exceptions import RequestDataTooBig
from django.http import HttpRequest, HttpResponse
from django.views.decorators.csrf import csrf_exempt
from pydantic import BaseModel, ValidationError
from pydantic_core import from_json, to_json

from calculator.display.words import Message, word
from calculator.translating import gettext as _
from rules.errors import RuleError, refusals

View = Callable[..., HttpResponse]


class Refused(Exception):
    """Ends an `endpoint` with this response."""

    def __init__(self, response: HttpResponse) -> None:
        self.response = response


def answer(data: object, status: int = 200) -> HttpResponse:
    return HttpResponse(to_json(data, inf_nan_mode="null"), content_type="application/json", status=status)


def refuse(status: int, code: str, message: str, field: str = "") -> HttpResponse:
    return answer({"errors": [{"field": field, "code": code, "message": message}]}, status)


def refuse_input(
    error: ValidationError | RuleError, messages: Mapping[str, Message], under: str = ""
) -> HttpResponse:
    found = [refusal.under(under) for refusal in refusals(error)]
    errors = [{"field": item.field, "code": item.code, "message": word(item, messages)} for item in found]
    return answer({"errors": errors}, 422)


def read_body(request: HttpRequest) -> Any:
    try:
        return from_json(request.body, allow_inf_nan=False)
    except RequestDataTooBig:
        raise Refused(refuse(413, "too_large", _("The limit is 256 KB."))) from None
    except ValueError as error:
        message = _("The body is not valid JSON: %(reason)s") % {"reason": error}
        raise Refused(refuse(422, "invalid_json", message)) from None


@cache
def _aliases(model: type[BaseModel]) -> list[tuple[str, str]]:
    return [(name, field.alias) for name, field in model.model_fields.items() if field.alias]


def check_flags(sent: object, understood: object, path: str = "") -> None:
    """Raises RuleError. The models would take `true` for 1 and 0 for `false`, hiding a misplaced value."""
    if isinstance(understood, BaseModel):
        values = vars(understood)
        understood = values | {alias: values[name] for name, alias in _aliases(type(understood))}
    if isinstance(sent, dict) and isinstance(understood, dict):
        for name in sent:
            check_flags(sent[name], understood.get(name), f"{path}{name}.")
    elif isinstance(sent, list) and isinstance(understood, list | tuple):
        for index, pair in enumerate(zip(sent, understood, strict=False)):
            check_flags(*pair, f"{path}{index}.")
    elif type(sent) is bool and type(understood) in (int, float):
        raise RuleError("float_type", path.removesuffix("."))
    elif type(sent) in (int, float) and type(understood) is bool:
        raise RuleError("bool_type", path.removesuffix("."))


def endpoint(*methods: str) -> Callable[[View], View]:
    """An API view. It uses no cookies, so it needs no CSRF token."""

    def decorate(view: View) -> View:
        @csrf_exempt
        @wraps(view)
        def checked(request: HttpRequest, **arguments: Any) -> HttpResponse:
            if request.method not in methods:
                response = refuse(
                    405, "method_not_allowed", _("Use %(methods)s.") % {"methods": ", ".join(methods)}
                )
                response["Allow"] = ", ".join(methods)
                return response
            try:
                return view(request, **arguments)
            except Refused as refused:
                return refused.response

        return checked

    return decorate
