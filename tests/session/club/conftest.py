import pytest

from tests.club.conftest import club, host, stopped  # noqa: F401
from tests.session.club.visits import Member


@pytest.fixture
def ann(club):  # noqa: F811
    return Member(club, "Ann")


@pytest.fixture
def bo(club):  # noqa: F811
    return Member(club, "Bo")
