from django.urls import path

from calculator.compare import overlays, views
from calculator.registry import SYSTEMS

urlpatterns = [
    path("compare", views.page),
    path("c/<str:id>", views.saved_page),
    path("c/<str:id>/r/<int:revision>", views.saved_page),
]
for slug, system in SYSTEMS.items():
    urlpatterns += [
        path(route, view, {"system": system})
        for route, view in {
            f"compare/{slug}/": views.calculate,
            f"compare/{slug}/results": views.results,
            f"compare/{slug}/edit": views.edit,
            f"compare/{slug}/suggest": views.suggest,
            f"compare/{slug}/lineup": views.rearrange,
            f"compare/{slug}/save": views.save,
            f"compare/{slug}/overlay/<str:name>": overlays.show,
            f"{slug}/compare": views.against_saved,
        }.items()
    ]
