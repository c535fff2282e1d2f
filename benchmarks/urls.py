"""The site's routes, and the trivial fragment that live updates are measured against."""

from django.http import HttpRequest, HttpResponse
from django.template import engines
from django.urls import path
from django.views.decorators.csrf import csrf_exempt

from calculator.urls import urlpatterns as site_patterns

_FRAGMENT = engines["django"].from_string("<p>{{ text }}</p>")


@csrf_exempt
def trivial(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_FRAGMENT.render({"text": request.POST["text"]}, request))


urlpatterns = [path("trivial", trivial), *site_patterns]
