"""What is recorded comes back, and no file can do worse than earn one clear message."""

import os
import random
import zlib

import pytest

from client.replay import columns, file
from client.replay.columns import LEGEND, Column, Stretch
from client.replay.file import Kind, ReplayError
from levels import loader
from protocol import wire
from protocol.packets import Event, Hand, Mark
from protocol.vocabulary import GRIP_WORLD, Cause, EventKind, HandPose, Mode, Phase, SeatState
from tests.client.replay.rig import FIXTURE, death, record, stroll
from tests.client.session.snapshots import seat, snapshot
from tests.sample_levels import level

ORIGIN = (-wire.ORIGIN_MARGIN,) * 2


def snapshots(film):
    return [film.moment(place).snapshot for place in range(film.length + 1)]


def forged(tmp_path, *records, packed=None):
    heading = file.Heading("0", "", "", 0, "", "", LEGEND)
    path = tmp_path / "forged"
    path.write_bytes(file.opening(heading, packed or loader.pack(level())) + b"".join(records))
    return path


def test_a_stretch_keeps_every_value_that_the_wire_can_carry():
    luck = random.Random(1)

    def spot():
        return complex(luck.uniform(-192, 16000), luck.uniform(-192, 16000))

    made = [
        snapshot(
            2**32 - 3 + tick,
            *(seat(spot(), spot() / -4)._replace(seat=n, condition=tick) for n in range(tick % 5)),
            moved={n: (spot(), luck.uniform(0, 7)) for n in range(tick % 2, 120, 1 + tick)},
            marks=(Mark(7, Mode.BUSY, 255, luck.random()),) * (tick % 2),
            clock=tick,
        )
        for tick in range(12)
    ]
    stretch = Stretch([(n, wire.decode(wire.encode(it))) for n, it in enumerate(made)], [])
    stretch.events.append((3, death(3)))
    assert columns.unpack(columns.pack(stretch), LEGEND, ORIGIN) == stretch


def test_a_file_from_a_release_with_another_wire_is_read_by_its_legend():
    data = columns.pack(Stretch([(0, snapshot(0, seat(400 + 800j)._replace(condition=1)))], []))
    then = {
        "condition": Column("since_dropped", 1, []),
        "x": Column("x", 8, []),
        "state": Column("state", 1, ["FROZEN", "ALIVE"]),
    }
    legend = LEGEND | {"seats": [then.get(each.name, each) for each in LEGEND["seats"]]}
    [(_, read)] = columns.unpack(data, legend, ORIGIN).snapshots
    assert read.seats == (
        seat(200 + 800j, state=SeatState.FROZEN)._replace(left_x=370, right_x=430),
    )


def test_version_1_still_opens():
    """Never record this file again: it stands for those that players have kept."""
    replay = file.read(FIXTURE)
    film, last = replay.film, replay.film.moment(replay.film.length)
    assert replay.ending == (175, 0, 1, 2, False)
    assert [(at, it.seat, it.detail) for at, it in film.deaths] == [(26, 1, Cause.GAVE_UP)]
    assert [figure.head for figure in last.figures] == [181.75 + 974.5j, 330 + 974.5j]
    assert last.figures[0].hands[0] == Hand(173.75 + 990j, GRIP_WORLD, 106 / 255, HandPose.FIST)
    props = film.layout.by_prop(last.poses)
    assert (props["box"], props["rope"][-1]) == ([(520 + 935.5j, 0)], (700.75 + 720j, 0))
    assert [(film.layout.ids[it.toy], it.mode) for it in last.snapshot.marks] == [("b1", Mode.ON)]


def test_pauses_are_left_out_and_a_new_host_may_put_the_clock_back():
    run = stroll(100)
    paused = [run[49]._replace(tick=50 + n, phase=Phase.PAUSED) for n in range(300)]
    resumed = [each._replace(tick=each.tick + 400, epoch=2) for each in run[45:]]
    film = file.read(record([*run[:50], *paused, *resumed])).film
    assert snapshots(film) == [*run[:50], *resumed]
    assert film.moment(film.place_at(80.5)).figures[0].head == 361 + 900j


def test_an_event_is_shown_with_its_snapshot_whether_it_came_early_or_late():
    run = stroll(200)
    film = file.read(record([*run[:10], death(30), *run[10:150], death(55), *run[150:]])).film
    assert film.deaths == [(30, death(30)), (55, death(55))]


@pytest.mark.parametrize("padding", [b"", bytes(4096)], ids=["cut", "zeroed"])
def test_a_file_cut_anywhere_plays_up_to_the_cut(padding):
    run = stroll(200)
    whole, lengths = (path := record(run)).read_bytes(), set()
    for size in range(len(whole) - 2, 25, -37):
        path.write_bytes(whole[:size] + padding)
        try:
            replay = file.read(path)
        except ReplayError as error:
            lengths.add(str(error).removeprefix(str(path)))
        else:
            assert replay.ending is None
            assert snapshots(replay.film) == run[: replay.film.length + 1]
            lengths.add(replay.film.length)
    assert lengths == {199, 179, 119, 59, " was cut off before any play was recorded."}


def test_a_flipped_bit_anywhere_is_noticed():
    whole = (path := record(stroll(70))).read_bytes()
    for at in range(len(file.SIGNATURE) + 2, len(whole), 7):
        path.write_bytes(whole[:at] + bytes([whole[at] ^ 16]) + whole[at + 1 :])
        with pytest.raises(ReplayError, match="is damaged: a checksum is wrong"):
            file.read(path)


@pytest.mark.parametrize(
    ("places", "changes", "events", "cause"),
    [
        ([0], {"checkpoint": 9}, [], "snapshot does not fit"),
        ([0], {"moved": {3: (0j, 0)}}, [], "snapshot does not fit"),
        ([0], {"seats": (seat(0j)._replace(seat=4),)}, [], "seat is out of range"),
        ([0], {"seats": (seat(1e12),)}, [], "x is out of range"),
        ([0], {"seats": (seat(0j),) * 5}, [], "seats do not match"),
        ([0], {"seats": (seat(0j),) * 2}, [], "a seat twice"),
        ([0], {"phase": 9}, [], "phase is not one"),
        ([0], {}, [(0, Event(EventKind.USE, detail=5))], "event does not fit"),
        ([5, 5], {}, [], "out of order"),
        ([0, file.MAX_TICKS + 1], {}, [], "longer than an hour"),
    ],
)
def test_what_no_host_could_have_sent_is_refused(tmp_path, places, changes, events, cause):
    stretch = Stretch([(place, snapshot(0, **changes)) for place in places], events)
    with pytest.raises(ReplayError, match=cause):
        file.read(forged(tmp_path, file.stretch_record(stretch)))


@pytest.mark.parametrize("odd", [0, 100, 199])
@pytest.mark.parametrize(
    "changes", [{"checkpoint": 9}, {"origin_x": ORIGIN[0] - 1}, {"origin_y": ORIGIN[1] + 1}]
)
def test_one_snapshot_that_does_not_fit_is_found_among_many(tmp_path, monkeypatch, odd, changes):
    monkeypatch.setattr(file, "SHEAF_BYTES", 10_000)
    run = list(enumerate(stroll(200)))
    run[odd] = (odd, run[odd][1]._replace(**changes))
    stretches = (file.stretch_record(Stretch(run[at : at + 20], [])) for at in range(0, 200, 20))
    with pytest.raises(ReplayError, match="snapshot does not fit"):
        file.read(forged(tmp_path, b"".join(stretches)))


@pytest.mark.parametrize("sheaf_bytes", [0, 10_000, file.SHEAF_BYTES])
def test_stretches_read_alike_however_many_are_checked_together(tmp_path, monkeypatch, sheaf_bytes):
    monkeypatch.setattr(file, "SHEAF_BYTES", sheaf_bytes)
    run = list(enumerate(stroll(200)))
    stretches = [Stretch(run[at : at + 20], []) for at in range(0, 200, 20)]
    stretches.insert(3, Stretch([], [(59, death(59))]))
    film = file.read(forged(tmp_path, b"".join(map(file.stretch_record, stretches)))).film
    assert (snapshots(film), film.deaths) == (stroll(200), [(59, death(59))])
    stretches[5], stretches[6] = stretches[6], stretches[5]
    with pytest.raises(ReplayError, match="out of order"):
        file.read(forged(tmp_path, b"".join(map(file.stretch_record, stretches))))


def test_garbage_with_good_checksums_is_only_ever_refused_or_played(tmp_path):
    luck, refused = random.Random(2), 0
    sound = columns.pack(Stretch(list(enumerate(stroll(3))), [(1, death(1))]))
    for _ in range(200):
        data = bytearray(sound)
        data[luck.randrange(len(data) // luck.choice([1, 8, 100]))] = luck.randrange(256)
        try:
            film = file.read(forged(tmp_path, file.record(Kind.STRETCH, zlib.compress(data)))).film
            film.moment(film.length / 2)
        except ReplayError:
            refused += 1
    assert 50 < refused < 200


def test_other_files_each_get_their_own_message(tmp_path):
    def message(path):
        with pytest.raises(ReplayError) as raised:
            file.read(path)
        return str(raised.value).removeprefix(f"{path} ")

    assert message(tmp_path / "none") == "cannot be read (No such file or directory)."
    assert message(tmp_path) == message(loader.CAMPAIGN / "w1-01.json") == "is not a replay."
    bomb = file.record(Kind.STRETCH, zlib.compress(bytes(20 << 20)))
    assert "too large" in message(forged(tmp_path, bomb))
    assert "holds a level" in message(forged(tmp_path, packed=zlib.compress(b"{}")))
    os.truncate(path := forged(tmp_path), file.MAX_FILE_BYTES + 1)
    assert message(path) == "is larger than a replay's limit of 64 MB."
    path.write_bytes(file.SIGNATURE + b"\0\2anything")
    assert message(path) == "is from a newer version of the game."
