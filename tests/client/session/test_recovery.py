"""Play goes on when hostd is killed or frozen, and ends with a reason when it cannot."""

import subprocess
import sys
import time

import psutil
import pytest

from client.session.hosting import BEAT_S, HANG_BEATS, MAX_STRIKES
from protocol.vocabulary import Button, EventKind, Intent, Phase
from tests.client.session.rig import PAIR, SOLO, Watched, faulty_hostd, until
from tests.sample_levels import level, point


def lose_hostd(session, how="kill"):
    """The first moment from its successor."""
    epoch, hostd = session.show().snapshot.epoch, psutil.Process(session.hostd_pid)
    getattr(hostd, how)()
    until(lambda: session.recovering)
    moment = session.show(lambda moment: moment.snapshot.epoch > epoch)
    assert not hostd.is_running()
    assert (session.recovering, session.failure) == (False, None)
    return moment


@pytest.mark.parametrize("how", ["kill", "suspend"])
def test_a_successor_carries_on_with_the_grip_the_clock_and_the_events(how):
    with Watched() as session:
        session.start(level(), PAIR)
        session.take_hold()
        before = session.play(15)
        after = lose_hostd(session, how)
        assert after.snapshot.run == before.snapshot.run
        assert after.snapshot.clock > before.snapshot.clock
        assert after.figures[0].hands[0].grip
        session.steer(0, Intent())
        session.show(lambda moment: EventKind.RELEASE in [event.kind for event in moment.events])
        session.play(10)
    ticks = [line["tick"] for line in session.lines]
    assert ticks == sorted(set(ticks))
    assert [session.traced_kinds.count(kind) for kind in ("grab", "release")] == [1, 1]
    assert [event.number for event in session.shown_events] == [*range(len(session.shown_events))]


def test_it_goes_on_through_one_loss_after_another():
    with Watched() as session:
        session.start(level(), SOLO)
        for _ in range(MAX_STRIKES + 1):
            before = session.play(15).snapshot
            assert lose_hostd(session).snapshot.clock > before.clock


def test_a_pause_holds_and_what_changed_in_the_gap_is_not_lost():
    with Watched() as session:
        session.start(level(), SOLO)
        session.play(15)
        session.set_paused(True)
        session.play(15)
        assert lose_hostd(session).snapshot.phase == Phase.PAUSED
        session.play(15)
        psutil.Process(session.hostd_pid).kill()
        until(lambda: session.recovering)
        session.set_paused(False)
        session.set_players(PAIR)
        session.steer(0, Intent(buttons=frozenset({Button.RESPAWN})))
        session.show(lambda moment: len(moment.figures) == 2 and moment.snapshot.deaths == 1)


def test_a_result_comes_once():
    with Watched() as session:
        session.start(level(spawn=[point(2750, 960)]), SOLO)
        result = until(lambda: session.result)
        session.play(15)
        lose_hostd(session)
        session.play(10)
        assert session.result is result
        assert session.traced_kinds.count("clear") == 1


def test_a_hostd_that_is_lost_before_any_level_is_replaced():
    with Watched() as session:
        psutil.Process(until(lambda: session.hostd_pid)).kill()
        session.start(level(), SOLO)
        assert session.show().snapshot.epoch == 2


@pytest.mark.parametrize("fault", ["crashes on a state", "cannot read a state"])
def test_with_no_usable_state_the_level_resumes_from_the_checkpoint_with_its_progress(fault):
    with Watched(command=faulty_hostd(fault)) as session:
        session.start(level(), SOLO)
        session.steer(0, Intent(buttons=frozenset({Button.RESPAWN})))
        session.show(lambda moment: moment.snapshot.deaths)
        before = session.take_hold().snapshot
        session.steer(0, Intent(pulls=(1.0, 0.0), aims=(-1j, -1j)))
        after = lose_hostd(session).snapshot
        assert (after.run, after.deaths) == (before.run, 1)
        assert after.tick > before.tick
        assert after.clock > before.clock
        assert after.seats[0].head == pytest.approx(level().spawn[0].xy, abs=30)


def test_a_level_that_always_crashes_fails_and_another_can_be_played():
    with Watched(command=faulty_hostd("crashes in a cursed level")) as session:
        session.start(level(id="cursed"), SOLO)
        assert until(lambda: session.failure).startswith("hostd exited with status 70")
        assert not session.recovering
        session.start(level(), SOLO)
        assert session.failure is None
        session.play(30)


@pytest.mark.parametrize(
    ("command", "failure"),
    [
        ([sys.executable, "-c", "raise SystemExit(3)"], "hostd exited with status 3"),
        ([sys.executable, "-c", "print('hello', flush=True); input()"], "hostd failed: "),
        (["no-such-program"], "hostd failed: "),
    ],
    ids=["exits", "babbles", "is missing"],
)
def test_a_hostd_that_never_starts_is_given_up_on_until_the_next_start(command, failure, caplog):
    with Watched(command=command) as session:
        assert until(lambda: session.failure).startswith(failure)
        session.start(level(), SOLO)
        assert until(lambda: session.failure).startswith(failure)
        assert session.hostd_pid is None
    assert len(caplog.records) == 2 * MAX_STRIKES


def test_a_hostd_that_is_slow_to_start_is_given_longer_each_time(monkeypatch, caplog):
    monkeypatch.setattr("client.session.hosting.LOADING_BEATS", round(1 / BEAT_S))
    with Watched(command=faulty_hostd("is slow to start")) as session:

        def is_playing():
            if not session.run or session.failure:
                session.start(level(), SOLO)
            return session.present(time.perf_counter())

        until(is_playing)
    assert "hostd stopped answering" in caplog.messages


def test_suspending_the_whole_machine_is_no_hang():
    script = (
        "from tests.client.session.rig import SOLO, Watched\n"
        "from tests.sample_levels import level\n"
        "with Watched() as session:\n"
        "    session.start(level(), SOLO); session.show()\n"
        "    print(session.hostd_pid, flush=True); input()\n"
        "    print(session.play(30).snapshot.epoch)"
    )
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as client:
        both = [psutil.Process(int(client.stdout.readline())), psutil.Process(client.pid)]
        for process in both:
            process.suspend()
        time.sleep(1.5 * HANG_BEATS * BEAT_S)
        for process in reversed(both):
            process.resume()
            time.sleep(2 * BEAT_S)  # the client wakes first, to silence
        assert client.communicate(b"\n")[0].split() == [b"1"]
