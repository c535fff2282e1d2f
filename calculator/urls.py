"""Routes. docs/api.md says which are public."""

from django.urls import URLPattern, URLResolver, include, path

from calculator import faults, language, site
from calculator.api import calculators, openapi
from calculator.live import views as live
from calculator.registry import SYSTEMS

urlpatterns: list[URLPattern | URLResolver] = [
    path("", site.home, name="home"),
    path("healthz", site.healthz),
    path("language/<str:code>", language.switch_language, name="language"),
    path("api/v1/openapi.json", openapi.document),
    path("", include("calculator.compare.urls")),
    path("", include("calculator.library.urls")),
    path("", include("calculator.wiki.urls")),
]
for system in SYSTEMS.values():
    game = {"system": system}
    urlpatterns += [
        path(f"{system.slug}/", live.page, game),
        path(f"{system.slug}/results", live.results, game),
        path(f"{system.slug}/edit", live.edit, game),
        path(f"{system.slug}/suggest", live.suggest, game),
        path(f"{system.slug}/extra/<str:name>", live.extra, game),
    ]
    urlpatterns += [
        path(f"api/v1/{address}", calculators.calculate, {**game, "route": route})
        for address, route in system.api_routes().items()
    ]

handler400 = faults.bad_request
handler404 = faults.not_found
