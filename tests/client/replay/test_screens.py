"""The viewer and both ghosts, on the real screens with a real hostd, worked by a pad."""

import shutil
import time

import pytest
from PIL import Image

from client import shelf
from client.replay import file, lesson
from client.replay.archive import Archive
from client.replay.projector import Projector
from client.replay.recorder import Recorder
from client.screens.films.seek_bar import START, WIDTH
from client.session.session import Session
from levels import loader
from levels.playthroughs import SHIPPED
from protocol.control import Player
from protocol.invites import Invite
from protocol.rooms import Wish
from protocol.vocabulary import EventKind, Phase
from tests.client.replay.rig import death, record, stroll
from tests.client.screens.sofa import Sofa
from tests.e2e.company import LOOPBACK, loopback_company
from tests.sample_levels import level, point


@pytest.fixture
def sofa(hidden_window):
    with Session(bind=LOOPBACK) as session:
        session.record_with(Recorder())
        sofa = Sofa(hidden_window, session)
        sofa.game.to_title()
        yield sofa


def wait_for_the_ghost(sofa):
    """At a display's pace, which leaves hostd a core."""
    sofa.until(lambda: time.sleep(0.03) or sofa.game.screen.name == "show-me")


def test_a_seek_leaves_the_page_as_playing_up_to_there_would():
    film = file.read(record([death(40), death(395), death(500), *stroll(600)])).film
    played, sought = Projector(film), Projector(film, 590)
    for _ in range(400):
        played.advance(1)
    sought.seek(400)

    def page(projector):
        effects, now = projector.stage.effects, projector.now
        flying = [it for it in effects.particles if now - it.born < it.life]
        return [(it.at, round(now - it.born, 6)) for it in (*effects.splats, *flying)]

    assert page(sought) == page(played)
    assert [splat.at.real for splat in sought.stage.effects.splats] == [280, 990]


def test_a_pad_finds_a_replay_moves_through_it_and_makes_a_gif(sofa, home):
    sofa.pick("Replays", path := record([death(300), *stroll(600)]))
    sofa.until_screen("replay")
    viewer = sofa.game.screen
    before = viewer.place
    sofa.tap("dpright")
    assert viewer.place == before + 120
    sofa.tap("a", "dpleft", "dpleft")
    assert (viewer.paused, viewer.place) == (True, before + 118)

    def press(*keys):
        for key in keys:
            sofa.tap(*["dpdown"] * (viewer.menu.selected == 0))
            while viewer.menu.chosen != key:
                sofa.tap("dpright")
            sofa.tap("a")

    press("mark")
    assert viewer.place == 180
    press("slower", "slower", "slower")
    assert viewer.speed == 0.25
    press("faster", "faster", "start")
    viewer.menu.click(START)
    viewer.menu.drag(START + WIDTH * 204 / 599)
    press("end", "gif")
    sofa.until(lambda: list(home.glob("gifs/*.gif")))
    with Image.open(home / "gifs" / f"{path.stem}-3.0-3.4s-1x.gif") as gif:
        assert (gif.size, gif.n_frames) == ((640, 360), 10)
    assert sofa.tap("b") == "replays"


def test_a_clear_can_be_watched_and_then_raced(sofa, home):
    game = sofa.game
    game.to_level(level(spawn=[point(2760, 700)]))
    sofa.pick("Watch the replay")
    sofa.until_screen("replay")
    film = game.screen.projector.film
    assert EventKind.CLEAR in [event.kind for _, event in film.events(-1, film.length)]
    assert sofa.tap("b") == "results"
    sofa.pick("Play again")
    play = game.screen
    sofa.tap("start")
    sofa.pick("Race my best")
    assert '"raceBest": false' in (home / "settings.json").read_text()
    assert play.rival.figures(film.moment(9.5)) == film.moment(9.5).figures != []


def test_the_ghost_is_offered_once_after_repeated_deaths_and_play_waits_for_it(sofa):
    game = sofa.game
    game.to_level(loader.load("w1-01"))
    coach = game.screen.coach
    sofa.until(lambda: game.heads and coach.able)
    moment = game.session.present(0)._replace(events=[death(0)])

    def offers(deaths):
        return [coach.notice(moment, [0]) or coach.offering for _ in range(deaths)]

    assert offers(4) == [False, False, False, True]
    sofa.tap("start", "a")
    wait_for_the_ghost(sofa)
    sofa.until(lambda: game.session.run.snapshot.phase == Phase.PAUSED)
    assert sofa.tap("b") == "play"
    sofa.until(lambda: game.session.run.snapshot.phase == Phase.PLAYING)
    assert not any(offers(20))


def test_a_lesson_has_its_keys_and_begins_at_the_partys_checkpoint():
    taught = loader.load("w1-02")
    name, playthroughs = lesson.course_of(taught)
    film, inputs = shown = lesson.play_out(taught, name, lesson.best_suited(playthroughs, 1))
    assert film.moment(film.length).snapshot.phase == Phase.CLEARED
    grabs = [(at, it.detail) for at, it in film.events(0, film.length) if it.kind == EventKind.GRAB]
    assert {inputs[at][0].pulls[hand] for at, hand in grabs} == {1}
    head = film.moment(shown.start(1)).figures[0].head
    assert abs(head - taught.checkpoints[0].at.xy) < 500 < abs(head - taught.spawn[0].xy)
    assert lesson.course_of(level(id="w1-02")).playthroughs == []


def test_a_room_plays_on_through_a_lesson_and_a_spectator_records_across_hosts(sofa):
    game = sofa.game
    with (
        loopback_company() as company,
        Session(bind=LOOPBACK) as friend,
        Session(bind=LOOPBACK) as watcher,
    ):
        game.host_room(company.address)
        sofa.until_screen("lobby")
        friend.set_players((Player(0),))
        watcher.record_with(Recorder())
        for session, wish in ((friend, Wish.SEAT), (watcher, Wish.WATCH)):
            session.online.join(Invite(company.address, game.room.state.code), wish)
        sofa.until(lambda: len(game.room.state.members) == 3)
        game.to_level(loader.load("w1-01"))
        sofa.until(lambda: game.heads)
        sofa.tap("start")
        sofa.pick("Show me")
        wait_for_the_ghost(sofa)

        def play_on(ticks):
            sofa.until(lambda: watcher.run and watcher.run.snapshot)
            clock = watcher.run.snapshot.clock
            sofa.until(lambda: watcher.run.snapshot.clock > clock + ticks)

        play_on(20)
        assert sofa.tap("b") == "play"
        epoch = watcher.run.snapshot.epoch
        game.session.online.pass_host(friend.online.room.me)
        sofa.until(lambda: watcher.run.snapshot.epoch > epoch)
        play_on(20)
    game.session.recorder.finish().result()
    films = [file.read(each.path).film for each in Archive().replays()]
    assert len(films) == 2
    for film in films:
        assert film.moment(0).snapshot.epoch < film.moment(film.length).snapshot.epoch


def test_a_host_finds_the_playthroughs_of_a_custom_level_that_came_back_without_plans(tmp_path):
    shutil.copy(loader.CAMPAIGN / "w1-01.json", path := tmp_path / "mine.json")
    path.write_text(path.read_text("utf-8").replace('"w1-01"', '"mine"'), "utf-8")
    shutil.copy(SHIPPED / "w1-01.solo.playthrough", tmp_path / "mine.solo.playthrough")
    chosen = shelf.load(str(path))
    in_room = loader.unpack(loader.pack(chosen))
    name, [playthrough] = lesson.course_of(in_room, chosen)
    assert (name, playthrough.plan) == (str(path.resolve()), "solo")
    assert lesson.course_of(in_room).playthroughs == []
    playthrough.path.write_bytes(playthrough.path.read_bytes()[:-40])
    with pytest.raises(file.ReplayError, match="no longer fits"):
        lesson.play_out(in_room, name, playthrough)
