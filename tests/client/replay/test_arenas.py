"""A round of Showdown is recorded and shown like any run, and is nobody's best."""

from client.replay import file
from client.replay.archive import Archive
from client.replay.projector import Projector
from tests.client.replay.rig import record
from tests.toys.exhibit import exhibits


def test_a_round_can_be_watched_from_any_place_and_leaves_no_ghost():
    [exhibit] = [it for it in exhibits("showdown") if it.kind == "handle"]
    take = exhibit.play()
    film = file.read(record([*take.events, *take.snapshots], take.level, cleared=True)).film
    projector = Projector(film, exhibit.busiest)
    assert projector.moment.snapshot.marks == take.snapshots[exhibit.busiest].marks
    assert Archive().bests() == {}
