"""Draws a level to a picture, with a run's path over it."""

from collections.abc import Sequence

import arcade
from PIL import Image

from client.input.keyboard import Keyboard
from client.render.canvas import Canvas
from client.render.colours import SEATS
from client.render.scene import Scene
from client.render.sketch import Drawing, Sketch, through
from client.render.stage import Stage
from client.session.moment import Figure
from client.settings import Settings
from client.trace_file import TracedSeat, TracedState
from levels import framing
from levels.framing import Frame
from levels.parts import Layout, Pose
from levels.polygons import box_round
from levels.schema import Level
from protocol.packets import Event, Mark
from protocol.vocabulary import MAX_SEATS, TICK_RATE, EventKind, Mode

HALF_LIT = 0.6
LONGEST_SIDE = 3200  # px, unless a size is asked for
PATH_STEP = 14.0  # px that a head must move to add to its path
FEW_LIVES = 6  # with more, their lines grow thin and faint, so that the usual way stands out
SETTLED_S = 10.0  # after which every pop and particle is over


def open_hidden_window() -> arcade.Window:
    return arcade.Window(64, 64, visible=False, antialiasing=False)


def label_with_usual_keys(stage: Stage) -> None:
    """For a picture that no player's device is at hand for."""
    keyboard = Keyboard(Settings(), key_label=lambda symbol: chr(symbol).upper())
    stage.scenery.relabel(keyboard.first.labels()._asdict())


def draw(
    window: arcade.Window,
    level: Level,
    trace: Sequence[TracedState] = (),
    size: tuple[int, int] | None = None,
    round_point: complex | None = None,
) -> Image.Image:
    """The whole level, or what a lone player at `round_point` sees of it."""
    stage = Stage(level)
    label_with_usual_keys(stage)
    view = stage.page
    if round_point is not None:
        view = framing.frame([round_point], 0j, level.bounds, solo=True).box
    scale = min(1.0, LONGEST_SIDE / max(view.size.real, view.size.imag))
    width, height = size or (round(view.size.real * scale) or 1, round(view.size.imag * scale) or 1)
    pixels = complex(width, height)
    frame = Frame(view.centre, min(width / view.size.real, height / view.size.imag))
    view = box_round([frame.centre + side * pixels / frame.zoom for side in (-0.5, 0.5)])

    paths = b"".join(_path(stage, seat, trace) for seat in range(MAX_SEATS))
    scene = _scene(stage.layout, trace, half_lit=round_point is None)
    context = window.ctx
    target = context.framebuffer(color_attachments=[context.texture((width, height))])
    with target.activate():
        canvas = Canvas(context)
        canvas.begin(width, 0, pixels)
        stage.paint_level(canvas, frame, view, scene, SETTLED_S)
        canvas.put(paths)
        stage.paint_players(canvas, scene, SETTLED_S, SETTLED_S, entrances=False)
        canvas.finish()
        picture = Image.frombytes("RGB", (width, height), target.read(components=3))
    return picture.transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _figures(level: Level, trace: Sequence[TracedState]) -> list[Figure]:
    spawned = [TracedSeat(seat, (at.x, at.y)) for seat, at in enumerate(level.spawn)]
    return [seat.figure() for seat in (trace[-1].seats if trace else spawned)]


def _scene(layout: Layout, trace: Sequence[TracedState], half_lit: bool) -> Scene:
    moved: dict[int, Pose] = {}
    last = trace[-1] if trace else TracedState()
    # Or the end of a round would show nothing but its tides.
    held_back = {it.id for it in layout.toys if it.kind == "tide" and layout.level.arena}
    for id_, span in layout.spans.items():
        if id_ in last.links:
            moved |= {i: (complex(*at), 0.0) for i, at in zip(span, last.links[id_], strict=False)}
        elif id_ in last.props and id_ not in held_back:
            x, y, angle = last.props[id_]
            moved[span[-1]] = (complex(x, y), angle)
    marks = {n: last.marks[id_].mark(n) for n, id_ in enumerate(layout.ids) if id_ in last.marks}
    if half_lit:  # or a whole dark level would be a black box
        rooms = (n for n, toy in enumerate(layout.toys) if toy.kind == "darkness")
        marks = {n: Mark(n, Mode.ON, amount=HALF_LIT) for n in rooms} | marks
    seconds = last.clock / TICK_RATE
    return Scene(_figures(layout.level, trace), layout.poses(seconds, moved), marks, seconds)


def _path(stage: Stage, seat: int, trace: Sequence[TracedState]) -> Drawing:
    """One line for each life, and a splat on the stage where each ended."""
    lives: list[list[complex]] = [[]]
    clock = 0
    for state, traced in ((st, it) for st in trace for it in st.seats if it.seat == seat):
        if state.clock < clock:  # another run begins
            lives.append([])
        clock = state.clock
        head, life = complex(*traced.head), lives[-1]
        if traced.state != "dead":
            if not life or abs(head - life[-1]) > PATH_STEP:
                life.append(head)
        elif life:
            death = Event(EventKind.DEATH, seat, x=head.real, y=head.imag, number=len(lives))
            stage.show(death, [], now=0)
            lives.append([])
    sketch, crowding = Sketch(), max(0.0, 1 - FEW_LIVES / len(lives))
    colour, width = SEATS[seat].faded(0.85 - 0.6 * crowding), 5 - 2.5 * crowding
    for life in lives:
        if len(life) > 1:
            sketch.stroke(through(life), colour, width)
    return sketch.done()
