"""Whatever decodes and passes the vet can be traced, timed and drawn."""

import cmath
import gc
import random
import tracemalloc
from collections import Counter

import pytest

from client.render.camera import Camera
from client.render.canvas import Canvas
from client.render.scene import Scene
from client.render.stage import Stage
from client.session.own_arms import OwnArms
from client.session.steering import Steering
from client.session.timeline import Timeline
from client.session.vetting import Vet
from levels.parts import Layout
from protocol import wire
from protocol.packets import BodyView, Event, Events, SeatView, Snapshot
from protocol.script import Names, state_line
from protocol.vocabulary import GRIP_BODY, MAX_SEATS, EventKind, HandPose, Intent, Phase, SeatState
from tests.levels.every_kind import SHAPES, prop
from tests.sample_levels import level, point, solid

PROPS = [prop(kind) for kind in ("crate", "platformMoving", "swing", "relic")]
LEVEL = level(
    props=[*PROPS, prop("rope", segments=3)],
    geometry=[solid(shape) for shape in SHAPES],
    checkpoints=[{"at": point(900, 960)}],
)
LAYOUT = Layout(LEVEL)
NAMES = Names(LAYOUT.owners, [objective.id for objective in LEVEL.objectives], LAYOUT.ids)


class HostileHost:
    """Each field is usually plausible, or nothing would pass the vet, and otherwise extreme."""

    def __init__(self, seed):
        self.chance = random.Random(seed)
        self.epoch = self.tick = 0

    def odd(self, usual, low, high, often=0.03):
        if self.chance.random() < often:
            return self.chance.choice([low, high, self.chance.randint(low, high)])
        return usual

    def place(self):
        # A few favourite spots put heads, hands and links exactly on each other.
        near = self.chance.choice([900, 300, self.chance.uniform(200, 1400)])
        return self.odd(near, -(2**29), 2**29, 0.2)

    def seat(self, number):
        pick = self.chance.choice
        fields = [self.odd(number, 0, 3), pick([SeatState.ALIVE] * 3 + list(SeatState))]
        fields += [pick([0, 1]), self.odd(0, 0, 65535, 0.5), self.place(), self.place()]
        fields += [self.odd(0, -4096, 4096, 0.6) for _ in "xy"]
        for _ in "lr":
            grip = self.odd(pick([0, self.chance.randrange(GRIP_BODY + len(LAYOUT.parts))]), 0, 125)
            fields += [self.place(), self.place(), grip, pick([0, 0.8, 1]), pick(list(HandPose))]
        return SeatView(*fields)

    def snapshot(self):
        chance, odd = self.chance, self.odd
        self.epoch += odd(0, -2, 30_000)
        self.tick += odd(chance.randint(-2, 5), -(2**31), 2**31)
        seats = tuple(map(self.seat, chance.sample(range(MAX_SEATS), odd(4, 0, 4, 0.3))))
        bodies = tuple(
            BodyView(odd(body, 0, 119, 0.01), self.place(), self.place(), chance.uniform(0, 7))
            for body in chance.choices(range(len(LAYOUT.parts)), k=odd(6, 0, 120))
        )
        run = (odd(1, 0, 255), odd(self.tick % 2**32, 0, 2**32 - 1), chance.choice(list(Phase)))
        tally = (odd(0, 0, 255, 0.1), odd(0, 0, 65535), odd(0, 0, 7), odd(0, 0, 7))
        origin = (odd(-wire.ORIGIN_MARGIN, -(2**31), 2**31 - 1) for _ in "xy")
        sent = Snapshot(self.epoch, self.tick, *run, *tally, *origin, seats, bodies)
        return wire.decode(wire.encode(sent))

    def events(self):
        chance, odd = self.chance, self.odd
        events = tuple(
            Event(
                chance.choice(list(EventKind)),
                odd(chance.randrange(MAX_SEATS), 0, 255, 0.2),
                odd(chance.randrange(8), 0, 255, 0.2),
                self.place(),
                self.place(),
                odd(0, 0, 65535, 0.5),
                chance.randrange(65536),
                odd(self.tick, 0, 2**32 - 1, 0.3),
            )
            for _ in range(odd(4, 0, wire.MAX_EVENTS, 0.4))
        )
        return wire.decode(wire.encode(Events(self.epoch, events))).events


class Guest:
    def __init__(self, context):
        self.canvas = Canvas(context)
        self.target = context.framebuffer(color_attachments=[context.texture((96, 54))])
        self.vet, self.timeline = Vet(LAYOUT, LEVEL), Timeline(LAYOUT)
        self.stage, self.camera = Stage(LEVEL), Camera(LEVEL)
        steering = Steering()
        steering.seat({0: 0})
        steering.packet(0, 0, 0.0)
        self.steering, self.arms = steering, OwnArms(LEVEL, steering)
        self.now, self.counts = 0.0, Counter()

    def suffer(self, host, packets):
        for _ in range(packets):
            snapshot, events = host.snapshot(), list(filter(self.vet.event, host.events()))
            self.timeline.add_events(events)
            self.counts["events"] += len(events)
            passed = self.vet.snapshot(snapshot)
            self.counts[passed] += 1
            if passed:
                self.timeline.add_snapshot(snapshot, self.now)
                poses = LAYOUT.poses(snapshot.clock / 60, snapshot.moved)
                state_line(snapshot, events, LAYOUT.by_prop(poses), NAMES)
            self.draw(host.chance.choice([0, 0.001, 1 / 60, 1 / 60, 0.05, 0.1, 0.4]))

    def draw(self, seconds):
        self.now = now = self.now + seconds
        aim = cmath.rect(1, now * 9)
        self.steering.steer(0, Intent((aim, aim)), (False, False), now)
        if moment := self.timeline.moment(now):
            wire.encode(self.steering.packet(0, self.timeline.seen_tick, now))
            moment = self.arms.lead(moment, now)
            figures, stage = moment.figures, self.stage
            frame = self.camera.follow(figures, seconds, Scene.of(moment))
            hands = [hand.at for figure in figures for hand in figure.hands]
            points = [frame.centre, *hands, *(figure.head for figure in figures)]
            assert all(abs(at) < 100_000 for at in [*points, *(at for at, _ in moment.poses)])
            for event in moment.events:
                stage.show(event, figures, now)
                if event.kind == EventKind.MISS:
                    stage.say(event.seat, "Oi! " * event.number, now)
            with self.target.activate():
                self.canvas.begin(96, now)
                stage.paint_level(self.canvas, frame, frame.box, Scene.of(moment), now)
                stage.paint_players(self.canvas, Scene.of(moment), now, seconds)
                self.canvas.finish()


@pytest.mark.parametrize("seed", range(2))
def test_nothing_that_passes_the_vet_breaks_a_guest(hidden_window, seed):
    guest = Guest(hidden_window.ctx)
    guest.suffer(HostileHost(seed), 250)
    assert min(guest.counts[True], guest.counts[False]) > 50
    assert guest.counts["events"] > 1000
    assert 0 < guest.timeline.starved_frames < guest.timeline.frames


def test_a_hostile_host_cannot_make_a_guest_grow(hidden_window):
    guest, host, sizes = Guest(hidden_window.ctx), HostileHost(9), []
    tracemalloc.start()
    for _ in range(2):
        guest.suffer(host, 150)
        gc.collect()
        sizes.append(tracemalloc.get_traced_memory()[0])
    tracemalloc.stop()
    assert (
        sizes[1] - sizes[0] < 400_000
    )  # the cells of the walls, and the caches, are still filling
