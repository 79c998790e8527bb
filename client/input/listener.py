"""Waits for the key, click, button or stick that an action is to be bound to."""

from client.input.actions import STICKS, Input
from client.input.bindings import Job
from client.input.keymaps import LAYOUTS


class Listener:
    def __init__(self, job: Job) -> None:
        self.heard: Input | None = None
        self.wants_keys = job.device in LAYOUTS
        self._job = job

    def wants(self, model: str, stick: bool) -> bool:
        """Whatever it does not want works the menus as usual."""
        return (model, stick) == (self._job.device, self._job.action in STICKS)

    def hear(self, pressed: Input) -> None:
        self.heard = self.heard or pressed
