"""Every check can fail: each test doctors a sound record in one way."""

import cmath
from dataclasses import replace

import pytest
from msgspec.structs import replace as changed

from client.bot_lines import Details
from client.drill import checks, figures
from client.drill.record import Fate, Frame, Happening, Head, Record, RoomLine, View
from protocol.control import Result

GRIPS = {0: "world", 1: "seat:0", 2: "seat:1"}
RESULT = Result("run", "drill-chain", 90, 0, (), (0, 1, 2))
TAKEOVER, GAP_S = 30, 0.2  # the first tick of the new host, and how late it comes
EVENTS = {
    10: (Happening("grab", 1, 1),),
    11: (Happening("release", 1, 1),),
    35: (Happening("miss", 2, 1),),
    55: (Happening("clear"),),
}


def frame(tick, statue=True):
    """Seat 0 hosted, and the heads go round at 400 px/s."""
    late = tick >= TAKEOVER
    turn = cmath.exp(2j * tick / 60)
    heads = {
        seat: Head(
            "frozen" if late and statue and not seat else "alive", 200 * turn, 400j * turn, on
        )
        for seat, on in GRIPS.items()
    }
    at = tick / 60 + GAP_S * late
    return Frame(at, "run", tick, 100 + tick, 1 + late, "playing", heads, EVENTS.get(tick, ()))


def view(name, seat, fate, ticks):
    epoch = 1 if fate is Fate.KILLED else 2
    room = RoomLine("K7M2QX", "bumsrush://127.0.0.1:1/K7M2QX", (seat,), seat < 2, epoch, None)
    details = Details(False, False, False, 0, (0, 1, 2), (0,), "run", RESULT, ("old", "run"))
    return View(name, seat, "guest", fate, [*map(frame, range(ticks))], [room], [details])


@pytest.fixture
def record():
    views = [
        view("Ada", 0, Fate.KILLED, TAKEOVER),
        view("Ben", 1, Fate.SURVIVED, 60),
        view("Cat", 2, Fate.SURVIVED, 60),
    ]
    return Record(
        "K7M2QX", "run", 1, ("old",), GRIPS, views, [], 0.49, 1.1, takeovers=1, taps={1: 1, 2: 1}
    )


def failed(record):
    return {failure.partition(":")[0] for failure in checks.judge(record)}


def doctor(view, change, since=TAKEOVER, until=60):
    view.frames[since:until] = map(change, view.frames[since:until])


def head(seat, **changes):
    return lambda it: it._replace(heads=it.heads | {seat: it.heads[seat]._replace(**changes)})


def shifted(px):
    return lambda it: head(2, at=it.heads[2].at + px)(it)


def tell(view, tick, *events):
    view.frames[tick] = view.frames[tick]._replace(events=events)


def test_a_sound_record_passes_and_is_measured(record):
    assert checks.judge(record) == []
    assert figures.longest_gap(record, record.views[2]).ms == pytest.approx(200 + 1000 / 60)
    assert figures.largest_jump(record).px < 0.1
    assert figures.owed_grips(record) == [0, 1, 2]


def test_a_gap_that_never_closed_is_counted(record):
    del record.views[2].frames[TAKEOVER:]
    assert figures.longest_gap(record, record.views[2]).ms == pytest.approx(1100 - 29000 / 60)
    assert "epoch" in failed(record)


def test_a_gap_before_the_fault_is_not(record):
    record.began = 0.8
    assert figures.longest_gap(record, record.views[2]).ms == pytest.approx(1000 / 60)


def test_percentiles_are_by_nearest_rank():
    assert figures.percentile(range(20, 0, -1), 0.95) == 19
    assert figures.percentile([7], 0.95) == 7


@pytest.mark.parametrize("faults", [0, 2])
def test_the_epoch_rises_with_each_fault_and_not_without_one(record, faults):
    record.takeovers = faults
    assert failed(record) == {"epoch"}
    assert checks.judge(record, chained=False)


@pytest.mark.parametrize("who", range(3))
@pytest.mark.parametrize("change", [{"tick": 119}, {"tick": 50}, {"epoch": 0}])
def test_ticks_and_epochs_never_run_backwards_for_anyone(record, who, change):
    doctor(record.views[who], lambda it: it._replace(**change), 20, 21)
    assert failed(record) == {"ticks"}


@pytest.mark.parametrize("seat", GRIPS)
@pytest.mark.parametrize("grip", [None, "prop:crate"])
def test_one_snapshot_without_a_grip_fails_be_it_a_statues(record, seat, grip):
    doctor(record.views[2], head(seat, grip=grip), 40, 41)
    assert failed(record) == {"grips"}


def test_a_grip_is_owed_until_its_player_is_told_to_let_go(record):
    doctor(record.views[2], head(2, grip=None), 50)
    record.let_go[2] = frame(49).at
    assert failed(record) == set()
    record.let_go[2] = frame(51).at
    assert failed(record) == {"grips"}


@pytest.mark.parametrize(("px", "failures"), [(19, set()), (21, {"jump"}), (-21j, {"jump"})])
def test_a_head_may_jump_20_px(record, px, failures):
    doctor(record.views[2], shifted(px))
    assert failed(record) == failures
    assert figures.largest_jump(record).px == pytest.approx(abs(px), abs=0.3)


def test_play_that_is_wound_back_is_a_jump(record):
    doctor(
        record.views[2], lambda it: it._replace(clock=it.clock - 8, heads=frame(it.clock - 8).heads)
    )
    assert "jump" in failed(record)


def test_ticks_that_pass_without_play_neither_make_a_jump_nor_excuse_one(record):
    doctor(record.views[2], lambda it: it._replace(tick=it.tick + 30))
    assert failed(record) == set()
    doctor(record.views[2], shifted(frame(TAKEOVER).heads[2].velocity / 2))
    assert failed(record) == {"jump"}


def test_play_that_a_guest_missed_is_followed_through_another_survivor(record):
    record.began = 0
    cat = record.views[2]
    del cat.frames[12:55]
    assert figures.largest_jump(record).px < 0.1
    doctor(cat, shifted(30), 12)
    assert "jump" in failed(record)


@pytest.mark.parametrize(
    ("tick", "events"),
    [
        (35, []),
        (10, []),
        (36, [Happening("miss", 2, 1)]),
        (36, [Happening("grab", 1, 1)]),
        (36, [Happening("death", 2)]),
    ],
)
def test_an_event_lost_repeated_or_made_up_fails_though_everyone_agrees(record, tick, events):
    for each in record.survivors:
        tell(each, tick, *events)
    assert failed(record) == {"events"}


def test_survivors_must_hear_the_same_events(record):
    tell(record.views[1], 20, Happening("miss", 0, 1))
    assert failed(record) == {"events"}


def test_a_survivor_who_was_briefly_a_statue_is_excused_one_tap(record):
    doctor(record.views[1], head(2, state="frozen"), 40, 42)
    record.taps[2] += 1
    assert failed(record) == set()
    assert [each.name for each in figures.stumbled(record)] == ["Cat"]
    record.taps[2] += 1
    assert failed(record) == {"events"}


@pytest.mark.parametrize(
    "change",
    [{"result": changed(RESULT, ticks=91)}, {"clears": ("old",)}, {"clears": ("run", "another")}],
)
def test_there_is_exactly_one_result(record, change):
    details = record.views[2].details
    details.append(changed(details[-1], **change))
    assert failed(record) == {"result"}


@pytest.mark.parametrize(("tick", "events"), [(55, []), (57, [Happening("clear")])])
def test_the_clear_is_heard_exactly_once(record, tick, events):
    for each in record.survivors:
        tell(each, tick, *events)
    assert failed(record) == {"result"}


@pytest.mark.parametrize(
    ("change", "check"),
    [
        ({"room": "AAAAAA"}, "room"),
        ({"my_seats": (3,)}, "room"),
        ({"invite": "bumsrush://127.0.0.1:2/K7M2QX"}, "room"),
        ({"hosting": True}, "host"),
    ],
)
def test_the_room_keeps_its_code_and_seats_under_one_host(record, change, check):
    rooms = record.views[2].rooms
    rooms.append(changed(rooms[-1], **change))
    assert failed(record) == {check}


def test_a_room_with_no_host_fails(record):
    record.views[1].rooms[-1].hosting = False
    assert failed(record) == {"host"}


def test_a_woken_host_must_be_back_in_play_as_a_guest(record):
    ada, ben, _ = record.views
    ada.fate, ada.rooms = Fate.WOKEN, [changed(ada.rooms[-1], epoch=2, hosting=False)]
    assert failed(record) == {"statues"}
    for each in record.survivors:
        doctor(each, head(0, state="alive"), 50)
    assert failed(record) == set()
    ada.rooms[-1].hosting, ben.rooms[-1].hosting = True, False
    assert failed(record) == {"host"}


def test_a_dropped_seat_must_become_a_statue_and_stay_one(record):
    cat = record.views[2]
    doctor(cat, head(0, state="dead"), 59)
    assert failed(record) == {"statues"}
    record.views[2] = replace(cat, frames=[frame(tick, statue=False) for tick in range(60)])
    assert failed(record) == {"statues"}


def test_a_pause_must_outlast_the_takeover(record):
    record.paused = (frame(29).at, frame(31).at)
    for each in record.survivors:
        doctor(each, lambda it: it._replace(phase="paused", clock=29), 29, 31)
    assert failed(record) == set()
    doctor(record.views[2], lambda it: it._replace(phase="playing"), 30, 31)
    assert failed(record) == {"pause"}
