"""A false alarm is counted, and changes none of the run's cases."""

from client.drill.warden import Warden
from client.fuzz.campaign import Campaign
from client.fuzz.cases import Tally, Target
from client.fuzz.inputs.bouts import plan, steps_of
from client.fuzz.live.director import Director


async def test_an_alarm_that_a_replay_does_not_repeat_is_no_finding(monkeypatch):
    play, played = Director.play, []

    async def stall_once(self, step):
        played.append(step)
        if len(played) == 5:
            self.process.alarm("was disturbed", doubtful=True)
        await play(self, step)

    monkeypatch.setattr(Director, "play", stall_once)
    with Warden() as warden:
        campaign = Campaign(warden, plan(1, 10, [Target.HOSTD]))
        await campaign.run()

    undisturbed = Tally()
    for step in steps_of(next(plan(1, 10, [Target.HOSTD])[Target.HOSTD])):
        undisturbed.count(step)
    tally = campaign.tallies[Target.HOSTD]
    assert campaign.finding is None
    assert campaign.honest.answers == {"disturbances that a replay did not repeat": 1}
    assert (tally.cases, tally.fingerprint) == (10, undisturbed.fingerprint)
