"""Choosing English or Russian."""

from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, QueryDict
from django.middleware.locale import LocaleMiddleware
from django.utils import translation
from django.utils.http import url_has_allowed_host_and_scheme
from django.views.decorators.csrf import csrf_exempt

from calculator.translating import language_settled


def asked_language(request: HttpRequest) -> str | None:
    code = request.GET.get("lang", "").lower()
    return code if code in dict(settings.LANGUAGES) else None


class LanguageMiddleware(LocaleMiddleware):
    """`?lang=` wins over cookie and browser, since crawlers have neither."""

    def __call__(self, request: HttpRequest) -> Any:
        self.process_request(request)
        with language_settled():
            return self.process_response(request, self.get_response(request))  # type: ignore[arg-type]

    def process_request(self, request: HttpRequest) -> None:
        if code := asked_language(request):
            translation.activate(code)
            request.LANGUAGE_CODE = code
        else:
            super().process_request(request)


def is_local(address: str) -> bool:
    return (
        address.startswith("/") and address.isprintable() and url_has_allowed_host_and_scheme(address, None)
    )


@csrf_exempt
def switch_language(request: HttpRequest, code: str) -> HttpResponse:
    """A form that is posted here goes on, with all that was typed, to its own page."""
    if code not in dict(settings.LANGUAGES):
        raise Http404
    wanted = request.GET.get("next", "")
    page = urlsplit(wanted if is_local(wanted) else "/")
    query = QueryDict(page.query, mutable=True)
    query.pop("lang", None)
    address = page._replace(query=query.urlencode(safe="@")).geturl()
    response = HttpResponseRedirect(address, status=307 if request.method == "POST" else 302)
    response.set_cookie(
        settings.LANGUAGE_COOKIE_NAME, code, max_age=settings.LANGUAGE_COOKIE_AGE, samesite="Lax"
    )
    return response
