"""Each test of the rules gets a relay of its own, on a fake clock."""

import pytest

from tests.relay.rig import Relay


@pytest.fixture
def relay():
    return Relay()
