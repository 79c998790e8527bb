"""How to bring up every screen of the game, for the tests that must miss none.

with touring(hidden_window) as sofa:
    for name in TOUR:
        visit(sofa, name)
"""

import time
from concurrent.futures import Future
from contextlib import contextmanager
from functools import cache, partial

from arcade import key
from msgspec.structs import replace

from client.input.actions import Action
from client.input.bindings import Job
from client.replay import lesson
from client.replay.recorder import Recorder
from client.screens.choosing.company_card import CompanyCard
from client.screens.films.cinema import WaitingCard
from client.screens.films.show_me import ShowMeScreen
from client.screens.kit.card import Sheet
from client.screens.online.entering import EnteringCard, SetbackCard
from client.screens.playing.cards import FailureCard
from client.screens.settings import devices
from client.screens.settings.rebinding import ClashCard
from client.screens.showdown.cards import MatchFailureCard, PracticeCard
from client.screens.showdown.forfeit import ForfeitCard
from client.screens.showdown.podium import PodiumScreen
from client.session.session import Session
from client.session.setbacks import denied
from client.words import _
from levels import loader
from protocol.control import Result
from protocol.invites import Invite
from protocol.rooms import Denial, Denied, Wish
from protocol.showdown import Rules
from tests.client.replay.rig import death, record, stroll
from tests.client.screens.sofa import Sofa
from tests.e2e.company import LOOPBACK, loopback_company
from tests.showdown.rig import arena

SETTLED_S = 1.0  # a card has slid in, and takes a press
FAILURE = "The physics stopped, and could not be started again."


@contextmanager
def touring(window):
    """A sofa with a pad in its first seat, and a relay on loopback at `sofa.relay`."""
    with loopback_company() as company, Session(bind=LOOPBACK) as session:
        session.record_with(Recorder())
        sofa = Sofa(window, session)
        sofa.relay = company.address
        sofa.game.to_title()
        sofa.tap("x")
        try:
            yield sofa
        finally:
            sofa.game.close()


def visit(sofa, name):
    """From wherever the last visit ended. Returns the screen."""
    game = sofa.game
    if game.screen.rehearsal:
        game.end_rehearsal()
    if game.room:
        game.session.online.leave()
        sofa.until(lambda: game.room is None)
    game.session.stop()
    game.to_title()
    sofa.frame()
    TOUR[name](sofa)
    if isinstance(game.screen, Sheet):
        game.screen.age += SETTLED_S
    sofa.frame()
    return game.screen


def take(sofa, *keys):
    """Each choice in turn, by its key or its English label, whatever the language."""
    for wanted in keys:
        known_as = {wanted, _(wanted)} if isinstance(wanted, str) else {wanted}

        def offered(known_as=known_as):
            return [it for it in sofa.game.screen.menu.choices if {it.key, it.label} & known_as]

        sofa.until(offered)
        choice = offered()[0]
        sofa.game.screen.menu.point(choice.box.centre)
        choice.act()


def by(*steps):
    """A step is a function of the sofa, or a choice to take."""

    def go(sofa):
        for step in steps:
            step(sofa) if callable(step) else take(sofa, step)

    return go


def covering(make):
    return lambda sofa: sofa.game.cover(make(sofa.game))


def showing(name):
    """At a display's pace, which leaves hostd a core."""
    return lambda sofa: sofa.until(lambda: time.sleep(0.02) or sofa.game.screen.name == name)


def play(sofa, level=None):
    sofa.game.to_level(level or loader.load("w1-01"))
    sofa.until(lambda: sofa.game.heads)


@cache
def first_lesson():
    level = loader.load("w1-01")
    name, playthroughs = lesson.course_of(level)
    return lesson.play_out(level, name, lesson.best_suited(playthroughs, 1))


def pause(sofa):
    sofa.game.screen.back()


def lobby(sofa):
    sofa.game.host_room(sofa.relay)
    sofa.until_screen("lobby")


def match(sofa):
    sofa.game.to_match(Rules(computers="easy", wins=1, seed=1))
    sofa.until(lambda: sofa.game.heads)


def podium(game):
    return PodiumScreen(game, replace(game.session.match, winners=(0,)))


def practice(game):
    run = game.session.run
    return PracticeCard(game, run.level, Result(run.id, run.level.id, 900, 0, (), (0,)))


def setback(sofa):
    full = denied(Denied(Denial.FULL), Invite(sofa.relay, "K7M2QX"))
    sofa.game.cover(SetbackCard(sofa.game, full, Wish.SEAT))


def replays(sofa):
    sofa.replay = record([death(100), *stroll(300)])
    take(sofa, "Replays")
    sofa.until(lambda: sofa.replay in sofa.routes())


def on_a_card(label):
    """One of the first player's own choices on the page of profiles."""
    return lambda sofa: take(sofa, (_(label), 0))


def question(sofa):
    sofa.game.to_editor("w1-01")
    editor = sofa.game.screen
    editor.bench.commit(editor.bench.document | {"parSeconds": 36})
    editor.filing.save()
    editor.bench.undo()
    editor.bench.manuscript.discard_draft()  # or the editor would offer it at the next visit


def clash(game):
    keyboard = devices.everything(game)[0]
    return ClashCard(keyboard, Job(keyboard.device, Action.USE), key.J, key.U)


def change_the_first(sofa):
    sofa.game.screen.menu.choices[0].act()


def remap_the_keyboard(sofa):
    sofa.game.screen.shown = devices.everything(sofa.game)[0]
    sofa.frame()


levels, profiles = by("Play"), by("Who's playing?")
controls = by("Settings", "Controls")
remap = by(controls, "Change keys and buttons")

TOUR = {
    "title": by(),
    "levels": levels,
    "own-levels": by(levels, "Your levels"),
    "boards": by(levels, "All the boards"),
    "daily": by(levels, "Daily challenge"),
    "company": by(levels, covering(lambda game: CompanyCard(game, loader.load("w1-08")))),
    "wardrobe": by("Wardrobe"),
    "scrapbook": by("Scrapbook"),
    "scrapbook-photos": by("Scrapbook", "Photos"),
    "profiles": profiles,
    "roll": by(profiles, on_a_card("Switch profile")),
    "typing": by(profiles, on_a_card("Rename")),
    "link-code": by(profiles, on_a_card("Link another device")),
    "no-relay": by(profiles, on_a_card("I have a link code")),
    "import": by(profiles, "Import"),
    "settings-sound": by("Settings"),
    "settings-comfort": by("Settings", "Comfort"),
    "settings-controls": controls,
    "settings-assists": by("Settings", "Assists"),
    "settings-credits": by("Settings", "Credits"),
    "licence": by("Settings", "Credits", change_the_first),
    "assists": by("Settings", "Assists", "Choose assists"),
    "controls": by(controls, "All controls, and key tester"),
    "sticks": by(controls, "Sticks and button names"),
    "reset": by(controls, "Reset all controls"),
    "remap": remap,
    "remap-keys": by(remap, remap_the_keyboard),
    "action": by(remap, remap_the_keyboard, Action.LEFT_HAND),
    "listening": by(remap, remap_the_keyboard, Action.LEFT_HAND, change_the_first),
    "clash": by(remap, covering(clash)),
    "join": by("Join"),
    "entering": covering(lambda game: EnteringCard(game, _("Knock, knock"))),
    "setback": setback,
    "replays": replays,
    "waiting": covering(lambda game: WaitingCard(game, _("Replay"), Future(), None)),
    "replay": by(replays, lambda sofa: take(sofa, sofa.replay), showing("replay")),
    "play": play,
    "pause": by(play, pause),
    "phones": by(play, pause, "Add a phone", lambda sofa: sofa.until(lambda: sofa.game.phones.way)),
    "show-me": by(play, covering(lambda game: ShowMeScreen(game, first_lesson(), 0, lambda: None))),
    "results": by(play, lambda sofa: sofa.finish()),
    "failure": by(play, covering(lambda game: FailureCard(game, game.screen.level, FAILURE))),
    "lobby": lobby,
    "person": by(lobby, 0),
    "room": by(lobby, play, pause, "The room"),
    "showdown": by("Showdown"),
    "round": match,
    "round-pause": by(match, pause),
    "round-failure": by(match, covering(lambda it: MatchFailureCard(it, it.screen.level, FAILURE))),
    "forfeit": by(match, covering(lambda game: ForfeitCard(game, game.to_title))),
    "podium": by(match, covering(podium)),
    "practice": by(partial(play, level=arena()), covering(practice)),
    "editor": by("Editor"),
    "trial": by("Editor", lambda sofa: sofa.game.screen.trying.play(), showing("trial")),
    "question": question,
}
