"""Games that are opened on a real data folder, and a real relay for them."""

from contextlib import ExitStack

import pytest

from client.session.session import Session
from tests.db.commands import Relay


@pytest.fixture
def open_game(hidden_window, home, monkeypatch):
    """Each opens on the title. One that has the same folder is closed first."""
    from tests.client.screens.sofa import Sofa

    with ExitStack() as everything:
        running = {}

        def open_game(folder=home):
            closing = running.setdefault(folder, everything.enter_context(ExitStack()))
            closing.close()
            monkeypatch.setenv("BUMSRUSH_HOME", str(folder))
            sofa = Sofa(hidden_window, closing.enter_context(Session(bind="127.0.0.1")))
            closing.callback(sofa.game.close)
            sofa.game.to_title()
            return sofa

        yield open_game


@pytest.fixture
def relay(tmp_path):
    with Relay("--db", tmp_path / "relay.db") as relay:
        yield relay
