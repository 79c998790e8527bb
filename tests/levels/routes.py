"""A way through each campaign level, in the moves that a pilot knows."""

from tests.pilots import DOWN, EAST, UP, WEST


def crawl_to(p, x):
    way = EAST if x > p.x else WEST
    yield from p.travel(way, lambda: (x - p.x) * way.real <= 0, lean=DOWN)


def take_ceiling(p, y):
    yield from p.reach(UP, lambda hand: hand.imag < y + 40)


def leap(p, past, way=EAST):
    """Swings back, and lets go on the way forward and up."""
    yield from p.hang(WEST, lambda: p.x < p.anchor.at.real - 70 and p.velocity.real > -60)
    yield from p.hang(EAST, lambda: p.x > p.anchor.at.real + 50)
    yield from p.fling(way, past)


def mantle(p, x, y):
    """Up a face and over its top, which is at y, and along that to a hold at x."""
    while p.anchor.at.real < x or p.y > y:
        yield from p.travel(UP, lambda: p.y < y - 20, lean=EAST)
        yield from p.travel(
            EAST, lambda: p.anchor.at.real >= x or p.y > y, DOWN, lambda hand: hand.real >= x
        )
        yield p.keys(UP)


def clamber_out(p, x, y):
    """From the floor of a hollow to a ledge on its right."""
    yield from p.travel(EAST, lambda: p.x > x - 170, lean=DOWN)
    yield from mantle(p, x, y)


def take(p, prop, near):
    """Leans out for a rope or swing that hangs near x."""
    while not p.holds(prop):
        yield from p.reach(EAST, lambda hand: hand.real > near - 40)


def cross_by_rope(p, rope, near, past, above):
    yield from take(p, rope, near)
    yield from p.reach(EAST, lambda hand: hand.real > past and hand.imag < above)


def quay_skills(p, staple=False):
    yield from p.edge_to(3725, DOWN)
    if staple:
        yield from p.reach(UP, lambda hand: hand.imag < 930)
        yield from p.travel(UP, lambda: p.y < 570, lean=EAST)
        yield from p.travel(EAST, lambda: p.x > 3780, lean=DOWN)
        yield from p.travel(UP, lambda: p.y < 570, lean=EAST)
        yield from p.edge_to(3980, DOWN)
        yield from p.hang(EAST + DOWN, lambda: p.y > 640)
        yield from p.fling(DOWN, 0)
    yield from crawl_to(p, 6400)


def swing_and_a_fish(p, staple=False):
    yield from p.edge_to(640, DOWN)
    yield from take_ceiling(p, 790)
    yield from p.edge_to(1350, UP)
    yield from p.fling(EAST + DOWN, 1280)
    yield from p.edge_to(1560, DOWN)
    yield from take_ceiling(p, 865)
    yield from p.edge_to(1920, UP)
    yield from leap(p, 2180)
    yield from mantle(p, 2660, 1040)
    yield from take(p, "crane-hook", 2850)
    yield from p.pump(lambda: p.x > 3060 and p.velocity.real > 200)
    yield from p.fling(EAST, 3180)
    yield from mantle(p, 3540, 1100)
    if staple:
        yield from p.edge_to(3620, DOWN)
        yield from p.reach(UP + EAST, lambda hand: hand.imag < 940)
        yield from mantle(p, 3980, 740)
        yield from p.edge_to(4300, DOWN)
        yield from p.hang(EAST + DOWN, lambda: p.y > 900)
        yield from p.fling(DOWN, 0)
    else:
        yield from p.edge_to(3680, DOWN)
        yield from take_ceiling(p, 925)
        yield from p.edge_to(4280, UP)
    yield from mantle(p, 4540, 1080)
    yield from take_ceiling(p, 955)
    yield from p.edge_to(4835, UP)
    yield from leap(p, 5060, EAST + UP)
    yield from p.edge_to(5290, UP)
    yield from leap(p, 5400)
    yield from crawl_to(p, 5600)


def friend_ship(p, staple=False):
    yield from p.edge_to(960, DOWN)
    yield from cross_by_rope(p, "stand-in", 1190, 1390, 1280)
    if staple:
        yield from p.hang(DOWN, lambda: p.y > 1280)
        while not p.holds("mooring"):
            yield from p.reach(EAST, lambda hand: hand.real > 1530)
        yield from p.travel(DOWN, lambda: p.y > 1500)
        yield from p.travel(UP, lambda: p.anchor.at.imag < 1300)
        yield from p.reach(WEST + UP, lambda hand: hand.real < 1520)
        yield from p.edge_to(1445, UP)
        yield from p.hang(WEST, lambda: p.x < 1350)
        yield from p.hang(UP, lambda: p.y < 1170)
        yield from p.reach(EAST, lambda hand: hand.imag < 1200 and hand.real > 1420)
    yield from mantle(p, 1860, 1200)

    def pallet():
        return p.run.prop("pallet")[0].real

    yield from p.hang(0j, lambda: pallet() > 2060)
    yield from p.hang(0j, lambda: pallet() < 2050)
    yield from p.travel(EAST, lambda: p.holds("pallet"), lean=DOWN)
    yield from p.travel(EAST, lambda: p.anchor.at.real > pallet() + 60, lean=DOWN)
    yield from p.hang(0j, lambda: pallet() > 2590)
    yield from p.edge_to(3330, DOWN)
    yield from mantle(p, 3480, 960)
    yield from mantle(p, 3880, 830)
    yield from cross_by_rope(p, "derrick", 4110, 4290, 900)
    yield from mantle(p, 4700, 830)
    yield from mantle(p, 5000, 560)


def be_the_rope(p):
    """Holds the quay's edge in w1-03, and leans out for a friend to climb along."""
    yield from p.edge_to(985, DOWN)
    yield from p.hang(EAST, lambda: False)


def climb_the_friend(p):
    friend = p.run.pilots[0]
    yield from p.hang(0j, lambda: friend.x > 1050)
    yield from p.edge_to(960, DOWN)
    yield from p.reach(EAST, lambda hand: abs(hand - friend.head) < 50)
    yield p.keys(0j)
    while not p.swap():
        yield p.keys(friend.free.at - p.head, grab=abs(p.free.at - friend.free.at) < 25)
    yield from p.reach(EAST, lambda hand: hand.real > 1390)
    yield from mantle(p, 1700, 1200)
