from django.urls import path

from calculator.compare import alone, overlays, party, views
from calculator.registry import SYSTEMS

urlpatterns = [
    path("compare", views.page),
    path("compare/as-party", party.as_party),
    path("c/<str:id>/edit", views.saved_editor),
    path("c/<str:id>/r/<int:revision>/edit", views.saved_editor),
]
for slug, system in SYSTEMS.items():
    game = {"system": system}
    urlpatterns += [
        path(f"compare/{slug}/", views.calculate, game),
        path(f"compare/{slug}/results", views.results, game),
        path(f"compare/{slug}/edit", views.edit, game),
        path(f"compare/{slug}/suggest", views.suggest, game),
        path(f"compare/{slug}/lineup", views.rearrange, game),
        path(f"compare/{slug}/save", views.save, game),
        path(f"compare/{slug}/overlay/<str:name>", overlays.show, game),
        path(f"compare/{slug}/alone", alone.work_out_next, game),
        path(f"{slug}/compare", views.against_saved, game),
    ]
