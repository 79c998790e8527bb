"""A round of Showdown is recorded and shown like any run, and is nobody's best."""

from client.replay import file
from client.replay.archive import Archive
from client.replay.projector import Projector
from protocol.vocabulary import Phase
from tests.client.replay.rig import record, stroll
from tests.showdown.rig import arena
from tests.toys.exhibit import exhibits


def test_a_round_can_be_watched_from_any_place_and_leaves_no_ghost():
    [exhibit] = [it for it in exhibits("showdown") if it.kind == "handle"]
    take = exhibit.play()
    film = file.read(record([*take.events, *take.snapshots], take.level, cleared=True)).film
    projector = Projector(film, exhibit.busiest)
    assert projector.moment.snapshot.marks == take.snapshots[exhibit.busiest].marks
    assert Archive().bests() == {}


def test_a_round_of_a_match_is_listed_as_finished_though_it_has_no_result():
    *during, last = stroll(300)
    replay = file.read(record([*during, last._replace(phase=Phase.CLEARED)], arena()))
    assert (replay.ending.cleared_in, replay.ending.ours) == (299, False)
