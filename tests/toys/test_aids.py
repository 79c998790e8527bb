"""Who is stranded, whom the cat bats, how a flight ends, and the tables that both move by."""

import cmath
import itertools

import msgspec
import pytest

from client.render.tension import tensions
from client.session.stride import figure_of
from hostd.sim import saved, view
from hostd.sim.bodies import Motion
from hostd.sim.progress import CAT, DRONE
from hostd.sim.toys.aids.drone import Errand
from hostd.sim.world import World
from levels import loader
from levels.gaits import FOOTFALLS, STROLL, checked
from levels.strikes import SNATCH, STROLL_TICKS, SWAT
from protocol.assists import NO_ASSISTS, Assists
from protocol.vocabulary import Cause, EventKind, Mode
from tests.hostd import rig
from tests.hostd.rig import DOWN, HOLD_LEFT, LEFT, RIGHT, UP, of_kind, play, stick
from tests.sample_levels import point, rect
from tests.toys.exhibit import FLOOR, booth
from tests.toys.exhibits.aids import GIVE_UP, ON_FLOOR, USE, chasm, drone, walled_in

IDLE, IMPATIENT = stick(), Assists(cat_after=3)
CHECKPOINT = 740 + ON_FLOOR * 1j
VISIT = STROLL_TICKS + SWAT.contact


def seated(document, *assists):
    world = World(loader.from_document(document, "test"))
    for seat in range(len(assists) or len(world.level.spawn)):
        world.join(seat, assists[seat] if assists else NO_ASSISTS)
    return world


def seen(world):
    return view.snapshot(world, 1, world.clock, run=0, sequences={}, paused=False)


def mark(world, id_):
    return world.stage.marks.get(world.layout.ids.index(id_))


def move(world, seat, to):
    character = world.party.living[seat]
    shift = to - character.head.at
    for body in character.bodies:
        body.place(Motion(body.at + shift))


def stranded(document):
    world = seated(document)
    play(world, 1240)
    assert world.party.living[0].stranded
    return world


def wipe(world, times):
    for _ in range(times):
        play(world, 1, *[GIVE_UP] * 4)
        play(world, 59)


def batted(document, *assists):
    world = seated(document, *assists or [IMPATIENT])
    wipe(world, 3)
    play(world, VISIT)
    return world


def flyers(world):
    return [seat for seat, character in world.party.living.items() if character.flying]


def test_nobody_is_stranded_at_their_checkpoint_or_soon_after_new_ground():
    world = stranded(walled_in())
    assert not world.party.living[1].stranded
    move(world, 0, 500 + ON_FLOOR * 1j - 50)
    play(world, 12)
    assert not world.party.living[0].stranded


def test_dying_over_and_over_in_one_place_strands():
    world = seated(chasm(props=[drone(100, 100)], checkpoints=[]))
    prompts = []
    for _ in range(14):
        move(world, 0, 100 + ON_FLOOR * 1j)
        play(world, 50)
        prompts.append(world.party.living[0].stranded)
        wipe(world, 1)
        assert not world.party.living[0].stranded
    assert prompts == sorted(prompts)
    assert (prompts[9], prompts[-1]) == (False, True)


def test_the_drone_snatches_on_the_contact_tick_and_brings_what_the_player_carries():
    world = stranded(walled_in(props=[drone(130, 130, cooldownMs=1000), rig.relic(190, ON_FLOOR)]))
    play(world, 1, IDLE, USE)
    assert not mark(world, "drone")
    modes, events = [], play(world, 1, USE)
    for _ in range(300):
        events += (news := play(world, 1))
        modes.append(getattr(mark(world, "drone"), "mode", Mode.REST))
        if of_kind(news, EventKind.RESCUE):
            assert mark(world, "drone").amount == SNATCH.contact / SNATCH.ticks
    assert [mode.name for mode, _ in itertools.groupby(modes)] == [
        *("ON", "WARNING", "CARRIED", "DONE", "RECOVERING", "REST")
    ]
    assert modes.count(Mode.RECOVERING) == 60
    assert len(of_kind(events, EventKind.RESCUE)) == 1
    assert not of_kind(events, EventKind.DROP)
    assert abs(world.party.living[0].head.at - CHECKPOINT) < 5
    assert (world.progress.tally.deaths, world.progress.tally.helps) == (0, (DRONE,))


@pytest.mark.parametrize("ticks", [10, 75, 110])
@pytest.mark.parametrize("mishap", ["gives up", "leaves", "freezes", "is turned"])
def test_a_rescue_survives_whatever_happens_to_its_passenger(mishap, ticks):
    world = stranded(walled_in(props=[drone(130, 130, cooldownMs=0)]))
    play(world, ticks, USE)
    if mishap == "leaves":
        world.leave(0)
        world.join(0)
    elif mishap == "is turned":
        world.physics.turn = cmath.rect(1, 0.2)
    world.set_frozen(0, mishap == "freezes")
    play(world, 260, GIVE_UP if mishap == "gives up" else IDLE)
    assert world.party.living[0].tangible
    assert abs(world.party.living[0].head.at - CHECKPOINT) < 10
    assert not mark(world, "drone")


def test_one_drone_serves_one_player_and_a_second_serves_the_next():
    world = stranded(
        walled_in((90, ON_FLOOR), props=[drone(600, 90, "far"), drone(90, 90, "near")])
    )
    play(world, 1, USE)
    play(world, 1)
    play(world, 1, USE)
    assert (mark(world, "near").mode, mark(world, "far")) == (Mode.ON, None)
    play(world, 240, IDLE, IDLE, USE)
    assert all(character.head.at.real > 600 for character in world.party.living.values())
    assert not world.progress.tally.deaths


def test_the_cat_grows_keener_with_each_wipe_and_loses_count_at_a_checkpoint():
    world, interest = seated(chasm(), Assists(cat_after=6)), []
    for _ in range(5):
        wipe(world, 1)
        play(world, 1)
        interest.append(mark(world, "inkblot").detail)
    assert interest == [51, 102, 153, 204, 255]
    move(world, 0, 870 + ON_FLOOR * 1j)
    play(world, 1)
    wipe(world, 2)
    play(world, VISIT)
    assert not flyers(world)


def test_the_cat_never_shows_herself_to_a_party_that_has_not_asked():
    world = seated(chasm())
    wipe(world, 7)
    assert not world.stage.marks


def test_she_bats_each_by_their_own_setting_and_it_costs_the_clock():
    level = chasm(parSeconds=100)
    world = batted(level, IMPATIENT, Assists(cat_after=6), NO_ASSISTS)
    assert flyers(world) == [0]
    assert CAT in world.progress.tally.helps
    assert seen(world).forfeited != seen(batted(level, NO_ASSISTS)).forfeited
    for _ in range(3):
        play(world, 1, IDLE, GIVE_UP, GIVE_UP)
        play(world, 59)
    play(world, VISIT)
    assert flyers(world) == [0, 1]


def test_the_swat_lands_on_its_contact_tick():
    world = seated(chasm(), IMPATIENT)
    wipe(world, 3)
    assert any(of_kind(play(world, 1), EventKind.SWAT) for _ in range(VISIT))
    assert mark(world, "inkblot")[1:] == (Mode.WARNING, 1, SWAT.contact / SWAT.ticks)


def test_a_flyer_hovers_ignores_spikes_and_cannot_leave_the_page():
    world = batted(chasm(checkpoints=[], goal={"shape": rect(0, 620, 9, 9), "requires": "all"}))
    flyer = world.party.living[0]
    was = flyer.head.at
    play(world, 60)
    assert abs(flyer.head.at - was) < 2
    move(world, 0, 660 + 500j)
    events = play(world, 60, stick(DOWN))
    for way in (UP, LEFT, RIGHT):
        flyer.set_velocity(way * 2400)
        events += play(world, 90, stick(way))
    assert not of_kind(events, EventKind.DEATH)
    assert flyer.head.at == pytest.approx(934 + 26j, abs=3)


def test_a_flyer_lifts_a_friend_and_does_not_land_with_them_in_tow():
    world = batted(chasm(), IMPATIENT, NO_ASSISTS)
    friend = world.party.living[1]
    move(world, 0, friend.head.at - 130j)
    play(world, 30, IDLE, stick(UP))
    play(world, 1, IDLE, stick(UP, True))
    play(world, 90, stick(UP), HOLD_LEFT)
    assert friend.head.at.imag < FLOOR - 150
    move(world, 1, 820 + ON_FLOOR * 1j)
    move(world, 0, 900 + 480j)
    play(world, 150, IDLE, HOLD_LEFT)
    assert (world.progress.tally.checkpoint, flyers(world)) == (1, [0])
    assert not of_kind(play(world, 150), EventKind.DEATH)
    assert not flyers(world)


def test_a_flyer_can_grab():
    world = batted(chasm(props=[rig.crate(290, FLOOR - 60, 60, mass=0.3)]))
    move(world, 0, 320 + 330j)
    play(world, 30, stick(DOWN, True))
    play(world, 40, stick(UP, True))
    assert world.cast.toys[0].bodies[0].at.imag < FLOOR - 150


def test_those_left_over_a_drop_fly_on_and_all_land_one_by_one():
    world = batted(chasm(), *[IMPATIENT] * 4)
    for seat in range(4):
        move(world, seat, 600 + 200j + 70j * seat)
    move(world, 0, 870 + 450j)
    play(world, 90)
    assert flyers(world) == [1, 2, 3]
    for seat in (1, 2, 3):
        move(world, seat, 740 + 60 * seat + 440j)
    assert not of_kind(play(world, 480), EventKind.DEATH)
    assert not flyers(world)
    assert not mark(world, "inkblot")


@pytest.mark.parametrize(("x", "still_flying"), [(200, []), (660, [0])])
def test_a_flyer_lands_in_the_goal_only_over_a_floor(x, still_flying):
    world = batted(chasm(goal={"shape": rect(x - 50, 300, 100, 100), "requires": "all"}))
    move(world, 0, x + 350j)
    assert not of_kind(play(world, 120), EventKind.DEATH)
    assert world.progress.tally.cleared_at
    assert flyers(world) == still_flying


def test_a_flight_outlasts_a_death_a_statue_and_a_lost_host():
    world = batted(chasm())
    (death,) = of_kind(play(world, 60, GIVE_UP), EventKind.DEATH)
    assert (death.detail, flyers(world)) == (Cause.GAVE_UP, [0])
    move(world, 0, 660 + 300j)
    world.set_frozen(0, True)
    play(world, 60)
    assert abs(world.party.living[0].head.at - (660 + 300j)) < 20
    heir = saved.from_checkpoint(World(world.level), seen(world))
    heir.join(0, IMPATIENT)
    play(heir, 1)
    assert flyers(heir) == [0]


def test_an_extra_checkpoint_is_each_seats_own_and_outlasts_a_lost_host():
    extra = Assists(extra_checkpoints=True)
    level = booth((100, ON_FLOOR), checkpoints=[{"at": point(600, ON_FLOOR), "optional": True}])
    world = seated(level, NO_ASSISTS)
    play(world, 1)
    assert not world.stage.marks
    world.join(1, extra)
    world.join(2, extra)
    for seat in (0, 1):
        move(world, seat, 560 + 80 * seat + ON_FLOOR * 1j)
    play(world, 1)
    assert mark(world, "checkpoints[0]").detail == 0b0010_0110
    heir = saved.from_checkpoint(World(world.level), seen(world))
    for seat, member in world.party.members.items():
        heir.join(seat, member.assists)
    for each in (world, heir):
        wipe(each, 1)
        assert [seat.x > 500 for seat in seen(each).seats] == [False, True, False]


@pytest.mark.parametrize("errand", Errand)
@pytest.mark.parametrize("holding", [False, True])
def test_a_forged_errand_is_refused_or_ends_with_everyone_set_down(errand, holding):
    world = seated(walled_in(props=[drone(130, 130, cooldownMs=0)]))
    memory = world.cast.toys[0].memory
    memory.errand, memory.holding, memory.aim = errand, holding, 500 + 100j
    state = saved.save(world)
    if errand is not Errand.SNATCHING and holding != (errand is Errand.CARRYING):
        with pytest.raises(saved.StateError):
            saved.load(World(world.level), state)
    else:
        heir = saved.load(World(world.level), state)
        play(heir, 240)
        assert heir.party.living[0].tangible
        assert not mark(heir, "drone")


@pytest.mark.parametrize("footfall", FOOTFALLS)
def test_a_planted_foot_stays_where_it_is_on_the_ground(footfall):
    feet = [step / 500 + STROLL.foot(step / 500, footfall) for step in range(1050)]
    planted = [abs(b - a) for a, b in itertools.pairwise(feet) if not (a.imag or b.imag)]
    assert max(planted) < 1e-9
    assert len(planted) / len(feet) == pytest.approx(STROLL.stance, abs=0.01)


@pytest.mark.parametrize("strike", [SNATCH, SWAT])
def test_a_strike_draws_back_is_fastest_at_contact_and_comes_home(strike):
    reach = [strike.reach(tick) for tick in range(strike.ticks + 1)]
    speeds = [b - a for a, b in itertools.pairwise(reach)]
    assert (reach[0], reach[strike.contact], reach[-1]) == (0, 1, 0)
    assert min(reach) < 0 < 1 < max(reach)
    assert speeds.index(max(speeds)) == strike.contact - 1


def test_a_dial_out_of_range_is_refused_by_name():
    with pytest.raises(ValueError, match="stance"):
        checked(msgspec.structs.replace(STROLL, stance=0.9))
    with pytest.raises(ValueError, match="wind-up"):
        checked(msgspec.structs.replace(SWAT, wind_up=6))


def test_three_make_a_chain_that_is_tautest_at_the_top():
    def chain(players):
        world = rig.hang(rig.build(), players)
        play(world, 60, *[HOLD_LEFT] * players)
        return tensions([figure_of(seat) for seat in seen(world).seats])

    assert chain(2) == {}
    *links, loose = [tension for arms in chain(3).values() for tension in arms]
    assert links == sorted(links, reverse=True)
    assert (links[0] > 2 * links[-1], loose) == (True, None)
