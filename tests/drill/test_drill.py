"""`bumsrush drill`, as it is typed. These assert outcomes; the times are the drill's to report."""

import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager

import psutil
import pytest
from PIL import Image

from client.drill import warden
from client.drill.scenarios import SCENARIOS
from tests.e2e.driver import BUMSRUSH

FAULTS = [name for name, scenario in SCENARIOS.items() if not scenario.steady]
PATIENCE_S = 90


def its_processes(scratch):
    """Whatever a drill starts inherits its temporary folder."""
    found = psutil.process_iter(["environ"])
    ours = [it for it in found if (it.info["environ"] or {}).get("TMPDIR") == str(scratch)]
    return list(filter(warden.is_alive, ours))


@contextmanager
def running(scratch, *arguments, command="drill"):
    scratch.mkdir()
    environment = {k: v for k, v in os.environ.items() if k != "DISPLAY"} | {"TMPDIR": str(scratch)}
    with subprocess.Popen(
        [BUMSRUSH, command, *map(str, arguments)],
        env=environment,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def finish(process, scratch):
    """The warden shares its stderr, so this returns only once that has gone too."""
    out, err = process.communicate()
    assert "Traceback" not in err
    assert its_processes(scratch) == []
    assert list(scratch.iterdir()) == []
    return subprocess.CompletedProcess(process.args, process.returncode, out, err)


def drill(folder, *arguments):
    with running(folder / "scratch", *arguments) as process:
        return finish(process, folder / "scratch")


def until(find):
    give_up_at = time.monotonic() + PATIENCE_S
    while not (found := find()):
        assert time.monotonic() < give_up_at
        time.sleep(0.1)
    return found


def frozen(process):
    family = warden.family(psutil.Process(process.pid))
    return [it for it in family if it.status() == psutil.STATUS_STOPPED]


@pytest.fixture(scope="module")
def everything(tmp_path_factory):
    done = drill(tmp_path_factory.mktemp("drill"), "--seed", 1, "--json")
    return done, {row["scenario"]: row for row in json.loads(done.stdout)["scenarios"]}


@pytest.mark.parametrize("name", FAULTS)
def test_the_party_plays_on(everything, name):
    (round_,) = everything[1][name]["rounds"]
    assert round_["failures"] == []
    assert round_["epochs"] >= 1
    assert round_["gripsKept"] == round_["gripsOwed"] >= 3 * SCENARIOS[name].chained
    assert round_["gapMs"] > 0


def test_with_no_scenario_it_runs_every_fault_and_shows_progress(everything):
    done, rows = everything
    assert list(rows) == FAULTS
    assert all(f"{name}, seed 1: " in done.stderr for name in FAULTS)
    assert done.returncode == (0 if all(row["passed"] for row in rows.values()) else 1)


def test_out_keeps_the_evidence_of_a_lossy_link(tmp_path):
    out = tmp_path / "kēpt" / "here"
    done = drill(tmp_path, " Lossy_Link", "--seconds", 1, "--seed", 7, "--out", out)
    assert done.returncode == 0, done.stdout
    assert "pass 1/1" in done.stdout
    (plan,) = json.loads((out / "schedule.json").read_text())["lossy-link"]
    assert (plan["seed"], sorted(plan["chain"])) == (7, ["Ada", "Ben", "Cat", "Dev"])
    assert json.loads((out / "report.json").read_text())["passed"]
    assert len(Image.open(out / "timeline.png").getcolors(1 << 16)) > 10
    kept = [path.suffix for path in (out / "logs").iterdir()]
    assert [kept.count(suffix) for suffix in (".log", ".capture", ".jsonl")] == [5, 5, 4]
    packets = subprocess.run(
        [BUMSRUSH, "packets", out / "logs/003-ben.capture"], capture_output=True
    )
    assert b'"snapshot"' in packets.stdout


def test_a_failure_exits_with_1_and_prints_the_command_that_reruns_it(tmp_path):
    scratch = tmp_path / "scratch"

    def first_bot():
        return [it for it in its_processes(scratch) if "--create" in it.cmdline()]

    with running(
        scratch, "kill-hostd", "--seed", 5, "--latency", "20ms", "--lane", "ws"
    ) as process:
        until(first_bot)[0].kill()
        done = finish(process, scratch)
    assert done.returncode == 1
    assert "FAIL 0/1" in done.stdout
    assert "Ada exited" in done.stdout
    assert "bumsrush drill kill-hostd --seed 5 --latency 20 --lane ws\n" in done.stdout


@pytest.mark.parametrize(
    ("send", "number", "status"),
    [(os.killpg, signal.SIGINT, 130), (os.kill, signal.SIGTERM, 130)],
    ids=["ctrl-c", "sigterm"],
)
def test_an_interrupted_drill_leaves_nothing_behind(tmp_path, send, number, status):
    with running(scratch := tmp_path / "scratch", "--json") as process:
        until(lambda: any("hostd" in it.cmdline() for it in its_processes(scratch)))
        send(process.pid, number)
        done = finish(process, scratch)
    assert done.returncode == status
    assert json.loads(done.stdout)["interrupted"]


def test_nor_does_one_that_is_killed_while_a_bot_is_frozen(tmp_path):
    with running(scratch := tmp_path / "scratch", "freeze-host", "--rounds", 9) as process:
        until(lambda: frozen(process))
        process.kill()
        assert finish(process, scratch).returncode == -signal.SIGKILL


def test_list_describes_every_scenario(tmp_path):
    done = drill(tmp_path, "--list")
    assert all(it.name in done.stdout and it.summary in done.stdout for it in SCENARIOS.values())


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["kill-hotsd"], "Did you mean kill-hostd?"),
        (["--rounds", 0], "--rounds"),
        (["--seconds", "nan"], "--seconds"),
        (["--out", f"{__file__}/under-a-file"], "under-a-file"),
    ],
)
def test_a_mistake_gets_a_clear_error(tmp_path, arguments, complaint):
    done = drill(tmp_path, *arguments)
    assert (done.returncode, done.stdout) == (2, "")
    assert complaint in done.stderr
