"""The editor's errands, with the real solver."""

import time

import psutil

from client.editor.manuscript import Manuscript
from client.editor.proving import Proof
from tests.e2e.driver import PATIENCE_S
from tests.sample_levels import rect, solid, yard

FAR_SHORE_X = 2700


def chasm():
    shores = [solid(rect(0, 1000, 600, 80)), solid(rect(FAR_SHORE_X, 1000, 300, 80))]
    return Manuscript(yard(geometry=shores))


def wait(condition):
    deadline = time.monotonic() + PATIENCE_S
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_a_failed_proof_has_the_path_of_how_far_it_got():
    proof = Proof(chasm(), None, seconds=1)
    wait(lambda: proof.succeeded is not None)
    assert not proof.succeeded
    assert proof.paths, proof.status
    assert proof.paths[0][0].real < proof.heads[0].real < FAR_SHORE_X


def test_a_proof_shows_progress_and_can_be_stopped():
    before = set(psutil.Process().children())
    proof = Proof(chasm(), None, seconds=600)
    try:
        wait(lambda: "leg 1 of 1" in proof.status)
        [solver] = set(psutil.Process().children()) - before
    finally:
        proof.stop()
    assert not solver.is_running()
