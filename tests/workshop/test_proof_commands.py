"""`solve`, `verify` and `adopt`, as an author and the editor use them."""

import json
import shutil
from pathlib import Path

import psutil
import pytest
from click.testing import CliRunner
from msgspec.structs import replace

from hostd.cli import main
from hostd.sim import tuning
from hostd.workshop.proofs import audit, storing
from hostd.workshop.proofs.playthrough import Playthrough
from levels import loader, playthroughs
from protocol import wire
from tests.hostd.rig import box
from tests.hostd.test_commands import PATIENCE_S, run, spawned
from tests.sample_levels import point, rect, yard

NEAR_GOAL = {"shape": rect(900, 880, 150, 120), "requires": "all"}
CHASM = {"geometry": [box(0, 1000, 400, 80), box(2600, 1000, 400, 80)], "goal": yard()["goal"]}
EGG = {"kind": "relic", "id": "egg", "at": point(500, 950), "relicId": "egg"}
FETCH = {"id": "fetch", "players": 1, "steps": [{"kind": "take", "id": "egg"}]}


@pytest.fixture(autouse=True)
def scratch(tmp_path, monkeypatch):
    (folder := tmp_path / "scratch").mkdir()
    monkeypatch.setenv("TMPDIR", str(folder))
    monkeypatch.setattr("tempfile.tempdir", str(folder))
    storing.scratch.cache_clear()
    return folder


@pytest.fixture
def write(tmp_path):
    def write(name="my yard [2].json", **changes):
        (path := tmp_path / name).write_text(json.dumps(yard(**{"goal": NEAR_GOAL} | changes)))
        return path

    return write


def hostd(*arguments, status=0):
    """In this process, which is quicker."""
    jobs = ["--jobs", "1"] * (arguments[0] != "adopt")
    done = CliRunner().invoke(main, [*map(str, arguments), *jobs], catch_exceptions=False)
    assert done.exit_code == status, done.output
    return done


def kept(path):
    return {it.plan: it.path for it in playthroughs.stored(loader.load(str(path)), path)}


def test_two_workers_solve_every_plan_and_say_what_was_used(write):
    path = write(props=[EGG], plans=[FETCH, {"id": "pair", "players": 2, "proves": ["b"]}])
    done = run("solve", path, "--jobs", 2, "--seconds", 300)
    assert done.returncode == 0, done.stderr
    assert "carried: egg" in done.stdout
    assert "s of CPU" in done.stdout
    assert list(kept(path)) == ["fetch", "pair"]
    assert "2 of 2 hold" in hostd("verify", path).stdout


def test_racing_seeds_report_in_json_and_the_trace_is_a_ghost(write):
    path = write()
    done = run("solve", path, "--json", "--jobs", 2, "--seconds", 300)
    *_, last = lines = list(map(json.loads, done.stdout.splitlines()))
    assert all(
        {"plan", "step", "steps", "remaining", "heads", "seconds"} <= set(it) for it in lines
    )
    assert (last["cleared"], Path(last["file"])) == (True, kept(path)["players-1"])
    states = list(map(json.loads, hostd("verify", path, "--trace").stdout.splitlines()))
    assert [state["clock"] for state in states] == list(range(last["ticks"] + 1))
    snapshot, events = (wire.decode(bytes.fromhex(it)) for it in states[-1]["packets"])
    assert (snapshot.phase.name, events.events[-1].kind.name) == ("CLEARED", "CLEAR")
    script = "".join(json.dumps({"seats": state["inputs"]}) + "\n" for state in states[1:])
    assert '"cleared"' in run("sim", path, stdin=script).stdout.splitlines()[-1]


def test_a_plan_and_a_playthrough_each_need_the_other(write):
    path = write(props=[EGG], plans=[FETCH])
    assert "has no playthrough" in hostd("verify", path, status=1).stdout
    hostd("verify", path, "--trace", status=2)
    hostd("solve", path)
    hostd("solve", path, "--players", 2)
    assert "2 of 2 hold" in hostd("verify", path).stdout
    write(props=[EGG], plans=[FETCH | {"id": "renamed"}])
    hostd("solve", path, "--broken")
    assert "fetch.playthrough: FAILED: no plan" in hostd("verify", path, status=1).stdout


@pytest.mark.needs("libegl1", "libegl-mesa0", "libgl1", "libfontconfig1")
def test_a_failure_says_how_far_it_got_leaves_a_picture_and_spares_what_is_stored(write, scratch):
    hostd("solve", path := write(props=[EGG], plans=[FETCH]))
    before = kept(path)["fetch"].read_bytes()
    write(props=[EGG | {"at": point(2620, 950)}], plans=[FETCH], **CHASM)
    said = hostd("solve", path, "--seconds", 0.3, status=1).stdout
    assert "px short of step 1 of 1 (take egg), at (" in said
    [picture] = scratch.rglob("*.png")
    assert str(picture) in said
    assert kept(path)["fetch"].read_bytes() == before
    assert hostd("verify", path, "--trace", status=1).stderr.count("\n") == 1


def test_questions_store_nothing_and_a_short_cut_does_not_replace_the_intended_run(write):
    spikes = {"kind": "spikes", "id": "wall", "shape": rect(700, 0, 40, 1000)}
    path = write(props=[EGG], hazards=[spikes], plans=[FETCH])
    failed = hostd("solve", path, "--seconds", 0.2, "--json", status=1).stdout.splitlines()[-1]
    assert Path(json.loads(failed)["trace"]).read_text().startswith('{"tick":0')
    assert "not stored" in hostd("solve", "--without", "wall", "relic", path).stdout
    assert "its kinds are relic, spikes" in hostd("solve", path, "--without", "x", status=2).stderr
    write(minPlayers=2, spawn=[point(200, 960), point(300, 960)])
    assert "not stored" in hostd("solve", path, "--players", 1).stdout
    assert not playthroughs.files(loader.load(str(path)), path)
    hostd("solve", write(props=[EGG], plans=[FETCH]))
    assert "kept the one made before" in hostd("solve", path, "--no-hints").stdout


def test_broken_mends_only_what_is_and_tries_the_old_inputs_first(write, monkeypatch):
    hostd("solve", path := write())
    assert "None to make again" in hostd("solve", "--broken", path).stderr
    good = Playthrough.read(file := kept(path)["players-1"])
    good._replace(keyframes=(replace(good.keyframes[0], state=b"\x90"),)).write(file)
    assert "by its old inputs" in hostd("solve", "--broken", path).stdout
    assert Playthrough.read(file) == good
    monkeypatch.setattr(tuning, "STALL_FORCE", tuning.STALL_FORCE * 0.8)
    hostd("verify", path, status=1)
    hostd("solve", "--broken", path)
    hostd("verify", path)
    file.write_bytes(b"")
    assert "not a playthrough" in hostd("verify", path, status=1).stdout
    assert "seed" in hostd("solve", "--broken", path).stdout


def test_a_sample_has_every_changed_level_and_a_seed_s_choice_of_the_rest(write):
    hostd("solve", first := write("0.json"))
    paths = [first, *(write(f"{at}.json") for at in range(1, 12))]
    for at in range(1, 11):
        shutil.copy(kept(first)["players-1"], first.with_name(f"{at}.players-1.playthrough"))
    write("4.json", parSeconds=31)
    claims = [it for path in paths for it in audit.claims_of(str(path), loader.load(str(path)))]
    assert audit.sample(claims, 0, None) == [claims[4], claims[11]]
    assert audit.sample(claims, 3, 1) == audit.sample(claims, 3, 1) != audit.sample(claims, 3, 2)
    assert "4 of 5 hold" in hostd("verify", *paths, "--sample", 3, status=1).stdout
    assert "11 of 12 hold" in run("verify", *paths, "--jobs", 2).stdout


def test_an_installed_package_is_never_written_to(tmp_path, write, scratch, monkeypatch):
    (campaign := tmp_path / "levels/campaign").mkdir(parents=True)
    (shipped := tmp_path / "levels/playthroughs").mkdir()
    monkeypatch.setattr(loader, "CAMPAIGN", campaign)
    monkeypatch.setattr(playthroughs, "SHIPPED", shipped)
    write("levels/campaign/yard.json")
    assert "left as it is" in hostd("solve", "yard").stderr
    assert not list(shipped.iterdir())
    [file] = scratch.rglob("*.playthrough")
    hostd("verify", "yard", "--file", file)
    hostd("solve", "yard", "--out", shipped / "gone.players-1.playthrough")
    assert "gone.players-1.playthrough: FAILED" in hostd("verify", status=1).stdout


@pytest.mark.parametrize(
    ("arguments", "expected"),
    [
        ("solve", "Name a LEVEL"),
        ("solve nowhere.json", "no such file"),
        ("solve w1-01 --plan tango", "no plan 'tango'"),
        ("solve w1-01 --seconds nan", "not a number"),
        ("solve w1-01 --out no/such/folder", "missing or read-only"),
        ("solve --broken --no-hints", "cannot go with"),
        ("verify --trace", "one LEVEL"),
        ("verify w1-01 --plan tango", "no such plan"),
        ("adopt w1-01 nowhere.tape", "cannot be read"),
    ],
)
def test_bad_input_is_refused(arguments, expected):
    assert expected in hostd(*arguments.split(), status=2).stderr


def test_workers_end_when_their_parent_is_killed(write):
    with spawned("solve", write(**CHASM), "--json", "--jobs", 2, "--seconds", 600) as solve:
        solve.stdout.readline()
        workers = psutil.Process(solve.pid).children()
        solve.kill()
        assert len(workers) >= 2
        solve.communicate(timeout=PATIENCE_S)  # which lasts for as long as any has its pipes


def test_it_ends_when_nobody_is_reading(write):
    with spawned("solve", write(**CHASM), "--json", "--jobs", 1, "--seconds", 600) as solve:
        solve.stdout.readline()
        solve.stdout.close()
        solve.wait(PATIENCE_S)
        assert b"Traceback" not in solve.stderr.read()
