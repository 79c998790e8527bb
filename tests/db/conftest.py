"""Each kind of database, new for each test."""

import pytest

from tests.conftest import skip_without
from tests.db.postgres import running


@pytest.fixture(scope="session")
def postgres():
    skip_without("postgresql")
    with running() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgres"])
def db(request, tmp_path):
    """As it would be typed after --db."""
    if request.param == "sqlite":
        return str(tmp_path / "relay.db")
    return request.getfixturevalue("postgres").new_database()
