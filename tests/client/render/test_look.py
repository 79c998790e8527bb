"""What reaches the pixels, drawn by the real shaders."""

from functools import partial
from itertools import combinations

import numpy as np
import pytest
from msgspec.structs import replace

from client import shot
from client.render import lettering, puppet, stationery
from client.render.canvas import WORLD_BOIL, Canvas
from client.render.colours import INK, PAPER, Pens
from client.render.drawings import book, drawing
from client.render.effects import MAX_PARTICLES, MAX_SPLATS
from client.render.ghost import paint_ghosts
from client.render.scene import Scene
from client.render.scenery import Layer
from client.render.sketch import MARK, Sketch
from client.render.speech import SHOWN_S, Speech
from client.render.stage import Stage
from client.render.terrain import FINISHES, block
from client.render.wipe import WIPE_S, paint_wipe
from client.session.moment import Figure
from levels import loader, stock
from levels.framing import STAGE, Frame
from levels.polygons import Box, rectangle
from protocol.packets import Event, Hand
from protocol.vocabulary import GRIP_WORLD, SIDES, EventKind, HandPose, SeatState
from tests.sample_levels import level, point, rect, solid

SIDE = 200


@pytest.fixture(scope="module")
def render(hidden_window):
    """Paints round the origin, and returns the picture in shades of grey."""
    context = hidden_window.ctx
    canvas = Canvas(context)
    target = context.framebuffer(color_attachments=[context.texture((SIDE, SIDE))])

    def render(paint, now=0.0):
        with target.activate():
            canvas.begin(SIDE, now, SIDE + SIDE * 1j)
            canvas.look(Frame(0j, 1), WORLD_BOIL)
            canvas.lay_paper(PAPER, 1000)
            canvas.put(paint) if isinstance(paint, bytes) else paint(canvas)
            canvas.finish()
            return np.frombuffer(target.read(), np.uint8).reshape(SIDE, SIDE, 3).mean(axis=2)

    return render


def differing(one, other):
    return int((np.abs(one - other) > 25).sum())


def all_differ(pictures, pixels):
    return min(differing(*pair) for pair in combinations(pictures, 2)) >= pixels


def figure(seat=0, velocity=0j, load=0.0, arrived=False):
    left = Hand(-70j, GRIP_WORLD if load else 0, load, HandPose.FIST if load else HandPose.OPEN)
    hands = (left, Hand(70 + 0j, 0, 0, HandPose.OPEN))
    return Figure(seat, SeatState.ALIVE, arrived, 0j, velocity, hands)


def test_materials_differ_by_pattern_even_in_one_colour(render):
    pictures = []
    for material in FINISHES:
        sketch = Sketch()
        block(sketch, rectangle(-150 - 150j, 300 + 300j), material, Pens(), tint=PAPER)
        pictures.append(render(sketch.done()))
    assert all_differ(pictures, 1500)


def test_a_ghosts_arms_show_on_the_darkest_paper(render):
    def paint(canvas):
        canvas.lay_paper(Pens.of(loader.load("w8-01").palette).paper, 1000)
        paint_ghosts(canvas, [figure()], Frame(0j, 1), 1.0)

    between_head_and_hand = render(paint)[:, SIDE // 2 + 40]
    assert between_head_and_hand.max() - np.median(between_head_and_hand) > 150


def test_ink_boils_twenty_times_a_second_and_only_a_little(render):
    sketch = Sketch()
    sketch.outline(rectangle(-60 - 60j, 120 + 120j))
    first, same, boiled = (render(sketch.done(), now) for now in (0.051, 0.099, 0.101))
    assert differing(first, same) == 0
    assert differing(first, boiled) > 100
    assert differing(first[50:150, 50:150], boiled[50:150, 50:150]) == 0


def test_each_hand_pose_and_each_side_looks_different_without_colour(render):
    mittens = [puppet.mitten(0, side, pose) for side in SIDES for pose in HandPose]
    assert all_differ([render(mitten) for mitten in mittens], 90)


def test_seats_differ_by_their_marks_alone(render):
    assert all_differ([render(drawing("cast", f"mark-{seat}", Pens())) for seat in range(4)], 10)


def test_the_face_follows_what_is_happening(render):
    situations = [
        figure(),
        figure(load=0.2),
        figure(load=0.9),
        figure(velocity=700, load=0.3),
        figure(velocity=1200j),
        figure(arrived=True),
    ]
    faces = [puppet.expression(situation) for situation in situations]
    assert faces == ["calm", "keen", "strain", "glee", "fright", "cheer"]
    assert all_differ([render(puppet.head(0, face)) for face in faces], 60)


def test_an_arm_whips_after_its_hand_and_then_settles(render):
    raised = figure()
    lowered = replace(raised, hands=(replace(raised.hands[0], at=-90 + 20j), raised.hands[1]))
    player = puppet.Puppet(raised, born=-1)
    _, whipping, settled, still = (
        render(lambda canvas, pose=pose, step=step: player.paint(canvas, pose, 1, step))
        for pose, step in ((raised, 5), (lowered, 1 / 60), (lowered, 5), (lowered, 5))
    )
    assert differing(whipping[:, :65], settled[:, :65]) > 100
    assert differing(settled, still) == 0


def test_a_statue_is_still_keeps_its_grip_and_its_mark_and_comes_back_to_life(render):
    def pictures(player, state, times, seat=0):
        pose = replace(figure(seat, load=0.2), state=state)

        def paint(canvas, now):
            player.paint(canvas, pose, now, 5)
            player.paint_fists(canvas)

        return [render(partial(paint, now=now), now) for now in times]

    player, times = puppet.Puppet(figure(), born=-1), (3.0, 3.06, puppet.BLINK_EVERY_S + 0.01)
    [alive] = pictures(player, SeatState.ALIVE, [3.0])
    first, *later = pictures(player, SeatState.FROZEN, times)
    assert differing(alive, first) > 800
    assert [differing(first, each) for each in later] == [0, 0]
    assert differing(first[160:180, 90:110], render(b"")[160:180, 90:110]) > 200  # its fist
    assert differing(alive, *pictures(player, SeatState.ALIVE, [3.0])) == 0
    marks = [render(puppet.head(seat, puppet.STATUE))[112:123, 92:108] for seat in range(4)]
    assert all_differ(marks, 8)


def test_a_bubble_follows_its_head_is_replaced_by_the_next_and_goes(render):
    def shown(speech, now, head=70j):
        speaker = [replace(figure(), head=head)]
        return render(lambda canvas: speech.paint(canvas, speaker, Frame(0j, 1), now, 1))

    speech, fresh, blank = Speech(), Speech(), render(b"")
    speech.say(0, "Help!", 0)
    assert differing(shown(speech, 0.01), blank) < differing(shown(speech, 0.5), blank) > 800
    inked = [np.nonzero(shown(speech, 0.5, head) < 120)[1].mean() for head in (70j, 70j - 20)]
    assert inked[0] - inked[1] == pytest.approx(20, abs=2)
    for each in (speech, fresh):
        each.say(0, "Go", 1)
    assert differing(shown(speech, 1.5), shown(fresh, 1.5)) == 0
    assert differing(shown(speech, 0.8 + SHOWN_S), blank) > 500
    assert differing(shown(speech, 1.01 + SHOWN_S), blank) == 0


def test_the_wipe_neither_flashes_nor_hides_anything_for_long(render):
    def wiped(canvas, progress, under):
        canvas.look(Frame(STAGE / 2, SIDE / STAGE.real))
        sketch = Sketch()
        sketch.fill(rectangle(0j, STAGE), under)
        canvas.put(sketch.done())
        paint_wipe(canvas, progress)

    steps = [frame / (WIPE_S * 60) for frame in range(round(WIPE_S * 60) + 1)]
    light, dark = (
        np.array([render(partial(wiped, progress=at, under=under))[45:155] for at in steps])
        for under in (PAPER, INK)
    )
    assert differing(light[0], light[-1]) == 0 < 1000 < differing(light[0], light[12])
    assert np.ptp(light.mean(axis=(1, 2))) < 0.1 * 255
    hidden = light - dark < 0.3 * (light[0] - dark[0])
    assert 0 < hidden.sum(axis=0).max() / 60 < puppet.BLINK_S


def test_a_splat_stays_long_after_its_particles(render):
    stage, view = Stage(level()), Box(900, 400, 1100, 600)

    def paint(canvas):
        stage.paint_level(canvas, Frame(view.centre, 1), view, Scene([], [], {}), 600)
        stage.paint_players(canvas, Scene([], [], {}), 600, 0)

    clean = render(paint)
    stage.show(Event(EventKind.DEATH, 0, x=1000, y=500), [], now=0)
    assert differing(clean, render(paint)) > 2000
    assert not stage.effects.particles


def test_every_event_can_be_shown_and_effects_stay_within_their_pools(render):
    stage = Stage(level())
    for number, kind in enumerate(list(EventKind) * 50):
        stage.show(Event(kind, number % 4, speed=900, number=number), [figure()], now=0)
    assert (len(stage.effects.splats), len(stage.effects.particles)) == (MAX_SPLATS, MAX_PARTICLES)


def test_every_drawing_puts_ink_on_the_page_and_the_checker_knows_every_doodle(render):
    books = set(stock.DOODLES.values())
    assert sorted((it, name) for name in books for it in book(name)) == sorted(
        stock.DOODLES.items()
    )
    blank = render(b"")
    for name in ("cast", "things", *books):
        for sprite in book(name):
            assert np.abs(render(drawing(name, sprite, Pens())) - blank).max() > 15, sprite


def test_culling_drops_far_marks_and_changes_no_pixel(render):
    sketch = Sketch()
    for x in range(-3000, 3000, 300):
        block(sketch, rectangle(complex(x, 20), 280 + 60j), "paper", Pens())
        sketch.text("cull", x - 50j, 60)
        sketch.disc(x - 90 - 20j, 30 + 30j, Pens().accent)
    near = Layer(sketch.done()).within(Box(-100, -100, 100, 100))
    assert len(near) < len(sketch.done()) / 4
    assert differing(render(near), render(sketch.done())) == 0


@pytest.mark.parametrize("text", ["Donaudampfschifffahrtsgesellschaftskapitän ahoi", "a " * 300])
def test_a_note_keeps_any_text_inside_its_width(text):
    lines = lettering.wrap(text, 31, 200)
    assert "".join(lines).replace(" ", "") == text.replace(" ", "")
    assert max(lettering.measure(line, 31) for line in lines) <= 200
    assert len(stationery.sticky_note(text, 240, 0)) // MARK.size > len(text.replace(" ", ""))


def test_awkward_but_legal_shapes_and_text_are_drawn(hidden_window):
    chain = {"kind": "chain", "thickness": 20}
    shapes = [
        rect(500, 500, 0.001, 0.001),
        rect(-20_000, 300, 60_000, 30, angle=0.01),
        {"kind": "circle", "x": 900, "y": 300, "r": 0.001},
        chain | {"points": [point(700, 700)] * 3},
        chain | {"points": [point(600, 200), point(900, 200), point(600, 200)]},
    ]
    looks = ("plain", "planks", "bricks", "lattice")
    awkward = level(
        geometry=[solid(s, render=r) for s in shapes for r in ("drawn", "torn", "taped", "pinned")],
        hazards=[
            {"kind": kind, "id": f"{kind}{number}", "shape": shape}
            for number, shape in enumerate(shapes)
            for kind in ("spikes", "void")
        ],
        decorations=[
            *({"kind": "backdrop", "shape": s, "look": look} for s in shapes for look in looks),
            {"kind": "arrow", "from": point(5, 5), "to": point(5, 5)},
            {"kind": "stain", "at": point(5, 5), "r": 0.001},
            {"kind": "doodle", "at": point(5, 5), "sprite": "no such doodle"},
            {"kind": "note", "at": point(5, 5), "textKey": "{0.x} %s \0\n\t猫🐈", "width": 1},
            {"kind": "label", "at": point(5, 5), "textKey": " \n"},
        ],
        assistBeams=shapes,
    )
    assert np.asarray(shot.draw(hidden_window, awkward, size=(300, 140))).std() > 10


@pytest.mark.parametrize("id_", loader.shipped_ids())
def test_a_shipped_level_is_drawn(hidden_window, id_):
    assert np.asarray(shot.draw(hidden_window, loader.load(id_), size=(200, 100))).std() > 10


@pytest.mark.parametrize("id_", ["w1-01", "w1-02", "w1-03", "w8-08"])
def test_a_shipped_level_is_drawn_the_same_every_time(hidden_window, id_):
    first, second = (shot.draw(hidden_window, loader.load(id_), size=(400, 160)) for _ in "12")
    assert first.tobytes() == second.tobytes()


def test_a_chain_keeps_its_thickness_round_a_hairpin(hidden_window):
    points = [point(500, 500), point(1000, 500), point(500, 600)]
    hairpin = solid({"kind": "chain", "points": points, "thickness": 60}, "nogrip")
    picture = shot.draw(hidden_window, level(geometry=[hairpin])).convert("L")
    assert all(picture.getpixel(at) < 180 for at in [(970, 480), (1020, 500), (980, 525)])


def test_a_letter_is_borrowed_if_need_be_and_else_shown_as_a_question_mark(render):
    pictures = []
    for text in ("a?b", "a\U0010fff0b", "aΩb", "aЖb", "aשb"):
        sketch = Sketch()
        sketch.text(text, 0j, 60)
        pictures.append(render(sketch.done()))
    asked, unknown, *borrowed = pictures
    assert differing(asked, unknown) == 0
    assert all(differing(asked, picture) for picture in borrowed)
    placed = len(lettering.sheet().placed)
    Sketch().text("\U0010fff1\U0010fff2", 0j, 60)
    assert len(lettering.sheet().placed) == placed
