"""The real hostd, with the fault that its argument names."""

import os
import sys
import time

from hostd import host, serve
from levels import loader
from protocol.packets import Handover, LevelFile

FAULT = sys.argv[1]


class FaultyHost(host.Host):
    level_id = None

    def receive(self, message):
        if isinstance(message, LevelFile):
            self.level_id = loader.unpack(message.packed).id
        if isinstance(message, Handover) and FAULT == "crashes on a state":
            os._exit(70)
        if isinstance(message, Handover) and FAULT == "cannot read a state":
            message = message._replace(state=b"?")
        return super().receive(message)

    def tick(self):
        outgoing = super().tick()
        clock = max((getattr(message, "clock", 0) for message, _ in outgoing), default=0)
        if FAULT == "crashes in a cursed level" and self.level_id == "cursed" and clock >= 25:
            os._exit(70)
        return outgoing


if FAULT == "is slow to start":
    time.sleep(1.2)
serve.Host = FaultyHost
serve.serve()
