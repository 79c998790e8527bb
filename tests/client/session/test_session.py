"""Play through a real hostd process."""

import subprocess
import sys
import threading

import msgspec
import psutil
import pytest

from client.session.session import Session
from protocol.vocabulary import Button, EventKind, Intent, Phase
from tests.client.session.rig import HOLD, PAIR, SOLO, Watched, until
from tests.sample_levels import level, point


@pytest.fixture
def session():
    with Watched() as session:
        yield session


def test_a_player_steers_grabs_and_is_traced(session):
    assert session.present(0.0) is None
    session.start(level(), SOLO)
    session.take_hold()
    session.play(10)
    ticks = [line["tick"] for line in session.lines]
    assert ticks == sorted(set(ticks))
    assert session.lines[-1]["seats"][0]["grips"] == ["world", None]
    assert session.traced_kinds.count("grab") == 1
    assert [event.kind for event in session.shown_events].count(EventKind.GRAB) == 1
    assert (session.result, session.recovering, session.failure) == (None, False, None)


def test_the_very_next_frame_answers_the_aim(session):
    session.start(level(), SOLO)
    session.play(20)
    before = session.present(0.0).figures[0].hands[0].at  # a time long past holds the picture still
    session.steer(0, Intent(aims=(-1j, -1j)))
    assert (before - session.present(0.0).figures[0].hands[0].at).imag > 30


def test_swept_keys_turn_without_another_call(session):
    session.start(level(), SOLO)
    session.steer(0, Intent(aims=(1, 1)), (True, True))
    session.steer(0, Intent(aims=(-1j, -1j)), (True, True))
    session.show(lambda m: (m.snapshot.seats[0].hands[0].at - m.figures[0].head).imag < -100)


def test_a_tap_between_two_packets_counts(session):
    session.start(level(), SOLO)
    session.play(5)
    session.steer(0, Intent(buttons=frozenset({Button.RESPAWN})))
    session.steer(0, Intent())
    session.show(lambda moment: moment.snapshot.deaths == 1)


def test_players_come_and_go_and_a_pause_stops_the_clock(session):
    session.start(level(), SOLO)
    session.set_players(PAIR)
    session.show(lambda moment: len(moment.figures) == 2)
    session.set_paused(True)
    paused = session.show(lambda moment: moment.snapshot.phase == Phase.PAUSED)
    assert session.play(5).snapshot.clock == paused.snapshot.clock
    session.set_players(PAIR[1:])
    session.set_paused(False)
    assert [figure.seat for figure in session.play(20).figures] == [1]


def test_a_new_run_shows_nothing_of_the_last_and_keeps_what_is_held(session):
    session.start(level(spawn=[point(2750, 960)]), SOLO)
    session.steer(0, HOLD)
    assert until(lambda: session.result).level_id == "yard"
    session.set_paused(True)
    for x in (500, 700, 900):
        session.start(level(spawn=[point(x, 960)]), SOLO)
    assert session.result is None
    assert session.show().figures[0].head.real == pytest.approx(900, abs=50)
    session.show(lambda moment: moment.figures[0].hands[0].grip)
    session.stop()
    assert session.present(0.0) is None


def test_a_refused_level_is_a_failure_until_the_next_start(session):
    unplayable = msgspec.structs.replace(level(), min_players=3)
    session.start(unplayable, SOLO)
    assert "$.spawn" in until(lambda: session.failure)
    pid = session.hostd_pid
    session.start(unplayable, SOLO)
    session.start(level(), SOLO)
    session.show(lambda moment: pytest.fail(session.failure) if session.failure else True)
    assert session.hostd_pid == pid


@pytest.mark.parametrize("wait", [False, True], ids=["at once", "in play"])
def test_closing_leaves_nothing_behind(wait):
    def ours():
        children = set(psutil.Process().children())
        return children, [t for t in threading.enumerate() if t.name in {"session", "trace"}]

    before, interval = ours(), sys.getswitchinterval()
    with Watched() as session:
        session.start(level(), SOLO)
        if wait:
            session.show()
    session.steer(0, HOLD)
    assert (ours(), sys.getswitchinterval()) == (before, interval)


def test_hostd_dies_with_a_killed_client():
    script = (
        "from tests.client.session.rig import SOLO, Watched\n"
        "from tests.sample_levels import level\n"
        "session = Watched(); session.start(level(), SOLO); session.show()\n"
        "print(session.hostd_pid, flush=True); input()"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as client:
        hostd = psutil.Process(int(client.stdout.readline()))
        client.kill()

    def gone():
        try:
            return hostd.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    until(gone)


def test_a_module_in_the_current_folder_does_not_shadow_hostd_s(tmp_path, monkeypatch):
    (tmp_path / "protocol.py").write_text("raise SystemExit(9)")
    monkeypatch.chdir(tmp_path)
    with Session() as session:
        session.start(level(), SOLO)
        assert until(lambda: session.present(0.0) or session.failure) != session.failure
