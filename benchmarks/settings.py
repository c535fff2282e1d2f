"""The site's own settings, with the trivial fragment's route and no memory of earlier requests."""

from calculator import settings as site
from calculator.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
MIDDLEWARE = ["benchmarks.urls.without_caches", *site.MIDDLEWARE]
