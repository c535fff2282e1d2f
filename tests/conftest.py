import gc
import os
import shutil

import pytest
from _pytest import runner
from django.core.cache import cache
from django.utils import translation
from hypothesis import settings

from tests.stack import with_room

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.hookimpl(wrapper=True)
def pytest_xdist_auto_num_workers():
    """One more than the cores, since the browsers' tests spend some of their time waiting."""
    return (yield) + 1


def pytest_collection_finish():
    """Parsed pages keep the collector busy, and it need not walk every imported module each time."""
    gc.freeze()


def pytest_runtest_protocol(item, nextitem):
    return with_room(runner.pytest_runtest_protocol, item, nextitem)


@pytest.fixture(autouse=True)
def _english():
    """A request in Russian leaves the language active in the thread."""
    with translation.override("en"):
        yield


@pytest.fixture(autouse=True)
def _empty_cache():
    cache.clear()


@pytest.fixture(scope="session")
def program():
    """Finds a program. A missing one skips the test, but never in CI."""

    def find(*names):
        found = next(filter(None, map(shutil.which, names)), None)
        if found is None:
            (pytest.fail if os.environ.get("CI") else pytest.skip)(f"{names[0]} is not installed")
        return found

    return find
