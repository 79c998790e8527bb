"""The editor's layout on the stage, and the part of the level that shows through it."""

from levels.framing import STAGE, Frame
from levels.polygons import Box

TOOLBAR = Box(0, 0, STAGE.real, 64)
FOOT = Box(0, 1004, STAGE.real, STAGE.imag)
PALETTE = Box(0, TOOLBAR.bottom, 340, FOOT.top)
INSPECTOR = Box(1520, TOOLBAR.bottom, STAGE.real, 790)
CHECKS = Box(INSPECTOR.left, INSPECTOR.bottom, STAGE.real, FOOT.top)
PAGE = Box(PALETTE.right, TOOLBAR.bottom, INSPECTOR.left, FOOT.top)
ZOOMS = (0.05, 4.0)  # the least shows the largest level whole
FIT_MARGIN = 30.0  # px on the stage


class View:
    def __init__(self) -> None:
        self.frame = Frame(0j, 1.0)

    def to_level(self, at: complex) -> complex:
        return self.frame.centre + (at - STAGE / 2) / self.frame.zoom

    def to_stage(self, at: complex) -> complex:
        return (at - self.frame.centre) * self.frame.zoom + STAGE / 2

    def hold(self, place: complex, at: complex, zoom: float | None = None) -> None:
        """Brings a place in the level to this point of the stage."""
        zoom = max(ZOOMS[0], min(ZOOMS[1], zoom or self.frame.zoom))
        self.frame = Frame(place - (at - STAGE / 2) / zoom, zoom)

    def pan(self, by: complex) -> None:
        self.hold(self.frame.centre, STAGE / 2 + by)

    def zoom(self, factor: float, at: complex) -> None:
        self.hold(self.to_level(at), at, self.frame.zoom * factor)

    def fit(self, box: Box, closest: float = 1.0) -> None:
        room, size = PAGE.grown(-FIT_MARGIN).size, box.grown(1).size
        zoom = min(closest, room.real / size.real, room.imag / size.imag)
        self.hold(box.centre, PAGE.centre, zoom)
