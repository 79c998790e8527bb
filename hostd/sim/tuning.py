"""The numbers that decide how a player moves. Sizes that the client draws are in the protocol.

They are a system, not a list: after changing one, run the feel tests (docs/physics.md).
"""

import math
from typing import NamedTuple

from levels import checks
from protocol import vocabulary
from protocol.vocabulary import HEAD_RADIUS, PLAYER_MASS

# The solver
SUBSTEPS = 3  # a tick: with two, hands pass through thin walls
SOLVER_ITERATIONS = 15  # enough to keep a chain of four from stretching
COLLISION_SLOP = 0.5  # px of overlap left alone, so that resting contacts do not flicker
GRAVITY = vocabulary.GRAVITY
THINNEST_WALL = 16.0  # px: what the speed limits keep solid
MAX_SPEED = 2400.0  # px/s: half a head's radius a substep, so nothing tunnels
MAX_HAND_SPEED = 2800.0  # px/s: a hand must be able to overtake its head
IDLE_SPEED = 4.0  # px/s: anything slower may fall asleep
SLEEP_AFTER_S = 0.5  # longer than the pause at the end of any visible swing

# The body
HAND_MASS = 0.1  # any lighter and the solver cannot pass a chain's weight through it
LOOSE_HAND_MASS = 0.01  # while a player is linked to nothing: too light to paddle with
BODY_MASS = PLAYER_MASS
WEIGHT = BODY_MASS * GRAVITY  # the unit of the forces below
HEAD_FRICTION = 0.9  # a dropped head stops soon
HAULED_FRICTION = 0.15  # a head that is pulling on a hold must slide along floors and walls
HAND_FRICTION = 0.1  # a reaching hand skims a surface
STEEP = 0.9  # sine of a slope: steeper ungrabbable faces have no friction, so none can be wedged

# The arm: a rope that limits reach, and a muscle that draws the hand to the aimed point
ROPE_RATE = 18.0  # 1/s: how fast an overstretched arm recovers
ROPE_SPEED = 600.0  # px/s: and the fastest that it does
ROPE_SLOP = 1.0  # px of stretch left alone, so that a hanging chain comes to rest
MUSCLE_RATE = 15.0  # 1/s: how fast a hand closes on its target
DEAD_ZONE = 0.2  # of full stick: any less is a limp arm
LIMP_FORCE = 0.01  # weights: only enough to stop a dangling hand from swinging for ever
FREE_FORCE = 0.35  # weights: too weak to jump off an open hand
FREE_SPEED = 750.0  # px/s: a free hand crosses its whole reach in a third of a second
HELD_SPEED = 1500.0  # px/s: so high that only force limits a held arm
STALL_FORCE = 2.4  # weights, from a held arm at rest: it can lift a friend
KNEE_FORCE = 0.6  # weights, at KNEE_SPEED: a constant force would lunge instead of swinging
KNEE_SPEED = 300.0  # px/s of head relative to hand: about a brisk crawl
SPENT_SPEED = 650.0  # px/s: no force is left, so nobody spins up without limit
MAX_LEAD = math.radians(60)  # how far round from the arm its target lies: this makes pumping work
LEAD_MIN_RADIUS = 1.0  # px: a shorter arm has no direction
LEAD_CLEARANCE = 30.0  # px: a head this near a surface has no room to arc, and is pulled straight
LEAD_TIE_BREAK = 6.0  # px: a reversal swings under, not over
CLIMB_SLOPE = 2.0  # rise over run: on a rope, a steeper aim climbs instead of swinging
SNAG_CHECK_TICKS = 4  # between looks for a wall that has come between head and hand

# Grips
GRAB_RADIUS = 28.0  # px from the hand's centre: at 18, travel along a surface barely works
GRAB_ASSIST = 24 / 18  # times the radius, for a player who asks for it
GRIP_RATE = 6.3  # 1/s: how fast a hand settles onto its hold
GRIP_SPEED = 300.0  # px/s: and the fastest that it does, so that a grab is no yank
BREAK_LOAD = 5.6  # weights: four players hang at 4.0
LIGHTEST_PULL = 0.6  # of the break force, from a trigger that is only just down
LOAD_CLIP = 12.0  # weights, on paper: with the smoothing, one jolt alone tears nothing
LOAD_SMOOTHING_S = 0.2  # long enough to see and feel a tear coming
SAG_LOAD = 3.0  # weights: two arms at full stretch are a tightrope, and give before it tears
SAG_SLACK = 6.0  # px that each gives
GREASE_TICKS = 360  # 6 s: for which a hand that touched grease grips as it would on grease

# Forgiveness
LATE_GRAB_TICKS = 8  # 133 ms: a press this late still catches what the hand passed
LATE_GRAB_STRETCH = 36.0  # px past an arm's length: hardly more than a grab on time can span
REGRAB_TICKS = 24  # for this long, a late grab ignores what the hand let go of
LINGER_TICKS = 15  # 250 ms: a released grip waits this long for the other hand to catch
LINGER_NEAR = 80.0  # px: with a hold this near the other hand, letting go is a hand swap
FLING_SPEED = 200.0  # px/s: with none, letting go at this speed is a fling and never waits
SAME_WAY = 0.5  # dot product of two players' aims: above it, they take anything before each other
THROW_BOOST = 0.08  # of the swing's speed, added for letting go at its fastest
THROW_WINDOW_TICKS = 5  # 80 ms after that peak
THROW_MIN_SPEED = 400.0  # px/s: a crawl is no throw
THROW_MIN_TICKS = 20  # of holding on first, so that tapping earns nothing

# Lag
MAX_LAG_TICKS = 15  # 250 ms: a press is judged by a picture no older than this
LAG_REACH = 10.0  # px more than LATE_GRAB_STRETCH for each tick of lag: a brisk swing's travel
REEL_SPEED = 150.0  # px/s at which an arm that stretched for it shortens: too slow to throw a head

# Statues
STATUE_FRICTION = 8.0  # while it is linked to nothing: it stays put even on a slope of ice
STATUE_ARM_FORCE = 40.0  # weights: its arms give to a platform, but not to a chain's worst jolt

# Death and return
DEATH_SPEED = 1950.0  # px/s: between a 1000 px fall (1730) and a 1600 px one (2190)
IMPACT_SPEED = 350.0  # px/s: a softer bump is not worth a sound
SPIKE_RADIUS = HEAD_RADIUS - 2.0  # px from the head's centre: a graze is forgiven
VOID_RADIUS = 8.0  # px from the head's centre: it is seen to fall in
CRUSH_DEPTH = 20.0  # px of squeeze: more than any landing, and too little to pass a wall
CRUSH_OPPOSITION = -0.5  # cosine between two pushes: any wider apart and the head slips out
RESPAWN_TICKS = 54  # 900 ms: long enough to see your own splat
CHECKPOINT_RADIUS = 130.0  # px: a head swinging by at arm's length counts
SPAWN_SPACING = 60.0  # px between heads that appear together
SPAWN_PLACES = 3  # tried each way from the point
SPAWN_CLEARANCE = checks.SPAWN_CLEARANCE  # px from a head's centre to a wall
SPAWN_HAZARD_MARGIN = HEAD_RADIUS + 12.0  # px: room to be jostled without dying
SPAWN_MAX_DROP = 1000.0  # px: the search for a floor ends at the longest safe fall
SPAWN_STEP_DOWN = 80.0  # px lower than the point's own floor: any more is over a drop
SPAWN_HAND_OFFSET = 30.0  # px to each side of the head

# Props
LINK_MASS = 0.2  # of a rope's link: any lighter and a chain of four shakes it apart
LINK_RADIUS = 4.0  # px, for grabbing
ROPE_DAMPING = 6.0  # 1/s at a stiffness of 1; the default of 0.5 settles in about a second
SWING_MASS = 1.0  # light enough to pump, heavy enough to keep swinging once it is let go
LOST_CHECK_TICKS = 6  # between looks for props that have fallen out of the level
BOUNCE_MIN_SPEED = 250.0  # px/s, a 20 px drop: a softer landing is dead, so that things rest
BOUNCE_MAX_SPEED = 1900.0  # px/s out: under DEATH_SPEED, so that level ground is a safe landing
REST_DISTANCE = 1.0  # px: a body that is nowhere further from its rest pose is not sent


class Material(NamedTuple):
    grip: float  # times the break force; nothing can hold a surface of 0
    friction: float


MATERIALS = {
    "paper": Material(1.0, 0.6),
    "rubber": Material(1.6, 0.95),
    "ice": Material(0.45, 0.05),
    "grease": Material(0.25, 0.02),
    "crumbly": Material(1.0, 0.6),
    "nogrip": Material(0.0, 0.4),
}
