"""Ways through parts of the campaign's levels, in the moves that a pilot knows."""

from tests.pilots import DOWN, EAST, UP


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
