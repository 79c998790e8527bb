"""A camera, whose photos are judged by what was true as the shutter fell."""

from hostd.sim.character import Character
from hostd.sim.toys.behaviour import Stage
from hostd.sim.toys.items.photo import Photo
from hostd.sim.toys.items.tool import Tool, ToolMemory
from levels import props
from protocol.vocabulary import EventKind


class Camera(Tool):
    rest_ticks = 60  # well above the shortest time allowed between two flashes

    def __init__(self, stage: Stage, number: int, prop: props.Camera) -> None:
        super().__init__(stage, number, prop, ToolMemory())

    def use(self, carrier: Character, clock: int) -> bool:
        photo = Photo(self.stage, carrier)
        self.tell(EventKind.PHOTO, photo.middle, carrier.seat)
        self.stage.progress.award(photo.earns, photo.middle)
        return True
