"""The real screens, session and hostd choose the music, and give it their clock."""

from statistics import median
from unittest.mock import patch

import pytest

from client import shelf
from client.audio.audio import Audio
from client.session.session import Session
from tests.conftest import OPENGL


class Cues(list):
    send = list.append

    def close(self):
        pass


@pytest.mark.needs(*OPENGL)
def test_music_follows_menus_play_and_pauses_and_the_beat_follows_the_picture(hidden_window):
    from tests.client.screens.sofa import Sofa

    cues, drawn = Cues(), {}
    with Session(bind="127.0.0.1") as session:
        sofa, present = Sofa(hidden_window, session), session.present
        game = sofa.game
        game.audio = Audio(game.settings, cues)
        try:
            game.to_title()
            sofa.frame()
            assert cues[-1].music == "menu"

            game.to_level(shelf.load("w8-01"))
            with patch.object(session, "present", lambda now: drawn.setdefault(now, present(now))):
                sofa.until(lambda: cues[-1].beat and cues[-1].beat.seconds > 1)
            assert (cues[-1].music, cues[-1].paused, cues[-1].beat.bpm) == ("w8", False, 120)
            beats = [cue.beat for cue in cues if cue.beat and drawn.get(cue.beat.when)]
            assert median(abs(it.seconds - drawn[it.when].seconds) for it in beats) < 1 / 60

            game.screen.back()
            sofa.frame()
            assert (game.screen.name, cues[-1].music, cues[-1].paused) == ("pause", "w8", True)

            game.to_levels()
            sofa.until(lambda: cues[-1].music == "menu" and not (cues[-1].paused or cues[-1].beat))
        finally:
            game.close()
