"""What a real host makes of the terms that a room gives it for a round."""

import pytest

from hostd.host import Host
from hostd.sim.toys.showdown.referee import START
from levels import loader
from protocol.assists import Assists
from protocol.control import Bout, Player, Refused, Reign, Round, SetPlayers, Start, Stop
from protocol.packets import Handover, LevelFile
from tests.sample_levels import level
from tests.showdown.rig import arena

ASSISTED = (Player(0, Assists(grab=True)), Player(1))
BRIEF = arena(parSeconds=0.5)  # which seat 1 wins on points


class Hosted:
    def __init__(self, bout, handover=None, played=BRIEF, **options):
        self.host, self.world = Host(), None
        self.host.in_room = True
        self.host.witness = lambda run, world, *_: setattr(self, "world", world)
        start = Start(1, "run", ASSISTED, bout=bout, **options)
        self.said = []
        self.tell(Reign(1), LevelFile(loader.pack(played)), *filter(None, [handover]), start)

    def tell(self, *messages):
        self.said += [it.message for message in messages for it in self.host.receive(message)]
        return self

    def play(self, ticks):
        self.said += [it.message for _ in range(ticks) for it in self.host.tick()]
        return self

    def got(self, kind):
        return [it for it in self.said if isinstance(it, kind)]

    def hand_over(self):
        return self.tell(Stop()).got(Handover)[-1]


@pytest.mark.parametrize("ranked", [False, True])
def test_a_ranked_round_has_no_assists_whatever_a_client_asks(ranked):
    hosted = Hosted(Bout((0, 1), ranked=ranked)).play(1)
    assert hosted.world.party.members[0].assists.grab is not ranked
    hosted.tell(SetPlayers(ASSISTED[::-1])).play(1)
    assert hosted.world.party.members[0].assists.grab is not ranked


def test_a_successor_reports_a_verdict_again_in_case_it_was_lost():
    first = Hosted(Bout((0, 1))).play(START + 40)
    second = Hosted(Bout((0, 1)), first.hand_over()).play(5)
    assert [it.winners for it in first.got(Round)] == [(1,)]
    assert second.got(Round) == first.got(Round)


@pytest.mark.parametrize("ticks", [START + 10, START + 40], ids=["undecided", "decided otherwise"])
@pytest.mark.parametrize("trusted", [True, False])
def test_the_rooms_verdict_stands_whatever_the_handover_holds(ticks, trusted):
    handover = Hosted(Bout((0, 1))).play(ticks).hand_over()
    second = Hosted(Bout((0, 1), decided=(0,)), handover, trust_state=trusted).play(1)
    assert [it.winners for it in second.got(Round)] == [(0,)]


def test_with_a_distrusted_handover_an_open_round_is_played_again_from_its_count():
    handover = Hosted(Bout((0, 1))).play(START + 10).hand_over()
    second = Hosted(Bout((0, 1)), handover, trust_state=False).play(1)
    assert (second.world.clock, [*second.world.party.members]) == (1, [0, 1])


def test_a_round_is_refused_in_a_level_that_is_no_arena():
    (refused,) = Hosted(Bout((0, 1)), played=level()).got(Refused)
    assert "arena" in refused.reason
