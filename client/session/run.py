"""One attempt at a level: what hostd needs in order to host it, and what has come of it."""

import uuid

from client.session.timeline import Timeline
from levels import loader
from levels.parts import Layout
from levels.schema import Level
from protocol.control import Player, Result, Start
from protocol.script import Names


class Run:
    def __init__(self, level: Level, players: tuple[Player, ...]) -> None:
        self.id = uuid.uuid4().hex
        self.level = level
        self.layout = Layout(level)
        self.names = Names(self.layout.owners, [objective.id for objective in level.objectives])
        self.timeline = Timeline(self.layout)
        self.players = players
        self.paused = False
        self.number: int | None = None  # what packets call it, once a host has been given it
        self.state: bytes | None = None  # from the latest handover
        self.restarted = False  # because no host could carry on from its state
        self.recovering = False
        self.result: Result | None = None
        self.failure: str | None = None

    def start_message(self, number: int) -> Start:
        return Start(number, self.id, loader.to_document(self.level), self.players, self.state)
