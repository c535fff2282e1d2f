import pytest

from tests.calculator.library.users import User


@pytest.fixture
def anna(db):
    return User()


@pytest.fixture
def boris(db):
    return User()


@pytest.fixture(params=["build", "comparison"])
def item(request, anna):
    """The address of something that Anna saved, of each kind."""
    if request.param == "build":
        return anna.save("Shared")
    return anna.save_comparison(anna.save("A", "1d6"), anna.save("B", "1d8"), name="Shared")
