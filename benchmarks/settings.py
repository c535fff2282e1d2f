"""The site's own settings, with the routes that only the benchmarks need."""

from calculator.settings import *  # noqa: F403

ROOT_URLCONF = "benchmarks.urls"
