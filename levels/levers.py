"""How far a lever turns. At an angle of 0 it stands upright on its pivot."""

import cmath
import math

from levels import props

HANDLE_RADIUS = 7.0  # px: half its width
LEAST_THRESHOLD = 0.1  # rad: any less could not be seen to move
OVERTRAVEL = 0.12  # rad from the threshold to the stop
SHOWDOWN_LENGTH = 96.0  # px
SHOWDOWN_THRESHOLD = 1.1  # rad: half a second's pull, in which a rival can still haul you off


def of_handle(handle: props.Handle) -> props.Lever:
    return props.Lever(
        id=handle.id,
        at=handle.at,
        angle=handle.angle,
        length=SHOWDOWN_LENGTH,
        threshold=SHOWDOWN_THRESHOLD,
        signal=handle.id,
        latching=True,
    )


def knob_of(handle: props.Handle) -> complex:
    """At rest."""
    return handle.at.xy - 1j * cmath.rect(SHOWDOWN_LENGTH, handle.angle)


def threshold(lever: props.Lever) -> float:
    """To either side of its rest."""
    return min(max(abs(lever.threshold), LEAST_THRESHOLD), math.pi - 2 * OVERTRAVEL)


def stop(lever: props.Lever) -> float:
    return threshold(lever) + OVERTRAVEL
