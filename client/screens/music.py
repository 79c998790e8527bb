"""Which music goes with the screens that are up."""

from collections.abc import Sequence

from client.audio.accompaniment import accompany
from client.audio.audio import Audio
from client.audio.catalogue import MENU_MUSIC
from client.screens.films.cinema import Cinema
from client.screens.kit.screen import Screen
from client.screens.playing.cards import PauseCard
from client.screens.playing.play import PlayScreen
from client.screens.settings.page import SettingsScreen
from client.session.run import Run


def choose_music(audio: Audio, screens: Sequence[Screen], page: Screen, run: Run | None) -> None:
    """`screens` go from the bottom up, and `page` is the uppermost that fills the window."""
    base = screens[0]
    if isinstance(page, Cinema):
        audio.set_music(page.projector.film.level.music, page.stopped)
    elif isinstance(base, PlayScreen) and isinstance(page, SettingsScreen):
        audio.set_music(base.level.music)  # as in play, for its slider to be judged by
    elif isinstance(base, PlayScreen):
        paused = any(isinstance(screen, PauseCard) for screen in screens)
        audio.set_music(base.level.music, paused or bool(run and run.paused))
        if run:
            accompany(audio, run)
    else:
        audio.set_music(MENU_MUSIC)
