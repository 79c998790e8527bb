"""Each scenario: its fault, the gap that it aims for, and its steps."""

import itertools
import os
import time
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import psutil

from client.bot_lines import Order
from client.drill import chain, warden
from client.drill.chain import Link
from client.drill.machine import Machine
from client.drill.matches import CasualStage, RankedStage
from client.drill.party import NAMES, StuckError
from client.drill.record import Fate
from client.drill.stage import AFTERSHOCK_TICKS, Stage
from client.drill.warden import PYTHON
from levels import loader
from protocol.control import Route
from protocol.vocabulary import MAX_SEATS

ANYWHERE, LOWEST, NOT_LOWEST = (0, 1, 2, 3), (3,), (0, 1, 2)  # places in the chain, from the top
LOSSY = Route(latency_ms=150, jitter_ms=30, loss=0.02)
SPINNERS_A_CORE = 2
LOAD_EVERY_S = 1.0  # a relay allows two a second


class Scenario(NamedTuple):
    name: str
    summary: str
    target_ms: int | None  # for the 95th percentile of the gap, on a clean link
    script: Callable[[Stage], None]
    spawned: bool = False  # the host runs the relay
    places: tuple[int, ...] = ANYWHERE  # where the host may hang
    size: int = MAX_SEATS
    prepare: Callable[[Stage], None] = lambda stage: None
    steady: bool = False  # it has no fault, and the host must not change
    chained: bool = True  # the chain lasts to the end
    route: Route | None = None  # unless the link's options give one
    stage: type[Stage] = Stage


def _handoff(stage: Stage) -> None:
    host = stage.party.host
    stage.fault(f"{host.name} hands over", partial(host.tell, Order("pass-host")))


def _leave(stage: Stage) -> None:
    host = stage.party.host
    host.fate, processes = Fate.LEFT, stage.processes([host])
    stage.fault(f"{host.name} leaves", partial(host.tell, Order("leave")))
    stage.wait("the leaver's processes to end", lambda: not any(map(warden.is_alive, processes)))
    if host.child.wait():
        raise StuckError(host.obituary)


def _kill_hostd(stage: Stage) -> None:
    host = stage.party.host
    hostd = [each for each in host.family() if each.pid == host.room.hostd_pid]
    stage.fault(f"{host.name}'s hostd killed", partial(warden.kill, hostd))


def _kill_client(stage: Stage) -> None:
    host = stage.party.host
    stage.fault(f"{host.name}'s client killed", stage.killing(host, whole=False))
    stage.see_statues()


def _kill_host(stage: Stage) -> None:
    host = stage.party.host
    stage.fault(f"{host.name} killed", stage.killing(host))
    stage.see_statues()


def _freeze_host(stage: Stage, meanwhile: Callable[[], None] = lambda: None) -> None:
    host = stage.party.host
    freeze = stage.freezing(host)

    def inject() -> None:
        freeze()
        meanwhile()

    stage.fault(f"{host.name} frozen", inject)
    stage.see_statues()
    stage.sleep(stage.draw("wakeAfterStatueS", 0, 0.3))
    stage.wake(host)


def _kill_host_and_standby(stage: Stage) -> None:
    host, standby = stage.party.host, stage.party.standby
    stage.fault(f"{host.name} and {standby.name} killed", stage.killing(host, standby))
    stage.see_statues()


def _kill_three_hosts(stage: Stage) -> None:
    _kill_host(stage)
    for turn in ("second", "third"):
        stage.sleep(stage.draw(f"{turn}KillAfterS", 0.05, 0.5))
        _kill_host(stage)


def _ready_a_joiner(stage: Stage) -> None:
    taken = {machine.name for machine in stage.party.present}
    joiner = stage.party.launch(next(name for name in NAMES if name not in taken), "--on-cue")
    stage.party.wait("the joiner to load", lambda: joiner.has_hostd_at(None), 0.05)


def _join(stage: Stage) -> None:
    joiner = stage.party.machines[-1]
    (seat,) = set(range(MAX_SEATS)).difference(stage.party.host.details.seats)

    def enter() -> None:
        stage.sleep(stage.draw("joinAfterS", 0, 0.3))
        stage.mark(f"{joiner.name} joins")
        joiner.tell(Order("enter"))
        stage.welcome(joiner, seat, Fate.JOINED)

    _freeze_host(stage, enter)
    stage.wait("the joiner to be seated", lambda: joiner.seated)
    stage.see_playing(seat)


def _while_paused(stage: Stage) -> None:
    stage.pause()
    stage.sleep(stage.draw("killAfterPauseS", 0, 0.2))
    _kill_host(stage)
    stage.play(AFTERSHOCK_TICKS)
    stage.resume()


def _on_results(stage: Stage) -> None:
    stage.let_go()
    stage.see_result()
    stage.mark("cleared")
    stage.sleep(stage.draw("killAfterResultS", 0, 0.3))
    _kill_host(stage)


def _at_clear(stage: Stage) -> None:
    host, line = stage.party.host, chain.finish_line()
    kill, early_s = stage.killing(host), stage.draw("killBeforeClearS", -0.03, 0.05)
    seat = stage.let_go().seat

    def due() -> bool:
        frame = host.frames[-1]
        head, ahead_s = frame.heads[seat], time.perf_counter() - frame.at + early_s
        return (head.at + head.velocity * ahead_s).imag >= line

    stage.wait("the fall", due)
    stage.fault(f"{host.name} killed", kill)
    stage.see_statues()


def _restart_relay(stage: Stage) -> None:
    assert stage.party.relay
    relay = psutil.Process(stage.party.relay.pid)

    def restart() -> None:
        warden.kill([relay])
        stage.wait("the relay to listen", stage.party.start_relay())
        stage.mark("relay listening")

    stage.fault("relay killed", restart)


def _kill_and_restart(stage: Stage) -> Machine:
    was = stage.party.host
    _kill_host(stage)
    stage.mark(f"{was.name} starts again")
    again = stage.party.launch(was.name)
    stage.welcome(again, was.seat, Fate.RETURNED)
    stage.wait("the player to return", lambda: again.seated)
    return again


def _return(stage: Stage) -> None:
    was, again = stage.party.host, _kill_and_restart(stage)
    stage.see_playing(was.seat)
    stage.play(AFTERSHOCK_TICKS)  # with no button down: the grip must wait to be taken over
    place = [link.machine for link in stage.links].index(was)
    stage.links[place] = Link(again, place, stage.chance)


def _lossy_link(stage: Stage) -> None:
    stage.begin("the watch begins")
    stage.sleep(stage.seconds)


def _busy_loads(stage: Stage) -> None:
    party, until = stage.party, time.perf_counter() + stage.seconds
    stage.links = []
    stage.begin("the machine gets busy")
    spinners = [
        party.warden.start([*PYTHON, "-c", "while True: pass"], party.warden.folder / "spinner")
        for _ in range(SPINNERS_A_CORE * (os.cpu_count() or 1))
    ]
    try:
        for level in itertools.cycle(loader.shipped_ids()):
            _load(stage, level)
            stage.sleep(LOAD_EVERY_S)
            if time.perf_counter() >= until:
                break
    finally:
        for spinner in spinners:
            spinner.kill()
            spinner.communicate()


def _load(stage: Stage, level: str) -> None:
    host = stage.party.host
    last = host.details.run
    host.tell(Order("start", level=level))
    stage.see(f"{level} to load", lambda frame: frame.run != last and frame.run == host.details.run)


def _return_to_match(stage: Stage) -> None:
    _kill_and_restart(stage)


_in_match = partial(Scenario, size=MAX_SEATS - 1, chained=False, stage=CasualStage)

# Those that share a kind of relay stand together, since they can share a party.
_TABLE = (
    Scenario("handoff", "The host hands over, and stays.", 50, _handoff),
    Scenario("leave", "The host leaves, as on Ctrl-C.", 50, _leave, places=LOWEST),
    Scenario("kill-hostd", "The host's hostd is killed.", 100, _kill_hostd),
    Scenario("kill-client", "The host's client is killed.", 100, _kill_client),
    Scenario("freeze-host", "The host is frozen, then woken.", 400, _freeze_host),
    Scenario(
        "kill-host-and-standby",
        "Host and standby are killed at once.",
        1000,
        _kill_host_and_standby,
    ),
    Scenario("kill-three-hosts", "Three hosts are killed in turn.", 100, _kill_three_hosts),
    Scenario(
        "join-in-takeover",
        "A fourth player joins just as the host is frozen.",
        400,
        _join,
        places=NOT_LOWEST,
        size=3,
        prepare=_ready_a_joiner,
    ),
    Scenario("kill-paused", "The host is killed during a pause.", 100, _while_paused),
    Scenario(
        "kill-on-results",
        "The host is killed on the results card.",
        100,
        _on_results,
        places=NOT_LOWEST,
    ),
    Scenario(
        "kill-at-clear",
        "The host is killed at the moment of a clear.",
        100,
        _at_clear,
        places=NOT_LOWEST,
    ),
    Scenario("restart-relay", "A standalone relay is killed and restarted.", None, _restart_relay),
    Scenario("return", "The host is killed, restarts the game and returns.", 100, _return),
    _in_match(
        "ranked-return",
        "The same, in a ranked match.",
        100,
        _return_to_match,
        size=MAX_SEATS,
        stage=RankedStage,
    ),
    _in_match("match-kill-hostd", "The host's hostd is killed in a match.", 100, _kill_hostd),
    _in_match("match-kill-host", "The host is killed in a match.", 100, _kill_host),
    _in_match("match-restart-relay", "The relay is restarted in a match.", None, _restart_relay),
    Scenario(
        "leave-with-relay",
        "The host leaves, and the relay was on its machine.",
        50,
        _leave,
        spawned=True,
        places=LOWEST,
    ),
    Scenario(
        "kill-host-and-relay", "The host and its relay are killed.", 1000, _kill_host, spawned=True
    ),
    Scenario(
        "freeze-host-and-relay",
        "The host and its relay are frozen, then woken.",
        1000,
        _freeze_host,
        spawned=True,
    ),
    _in_match(
        "match-kill-host-and-relay",
        "The host and its relay are killed in a match.",
        1000,
        _kill_host,
        spawned=True,
    ),
    Scenario(
        "lossy-link",
        "No fault: 150 ms, jitter and 2% loss must cause no migration.",
        None,
        _lossy_link,
        steady=True,
        route=LOSSY,
    ),
    Scenario(
        "busy-loads",
        "No fault: level loads on a busy machine must cause no migration.",
        None,
        _busy_loads,
        steady=True,
        chained=False,
    ),
)
SCENARIOS = {scenario.name: scenario for scenario in _TABLE}
