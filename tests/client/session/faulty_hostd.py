"""The real hostd, with the fault that its argument names."""

import os
import sys

from hostd import host, serve
from protocol.control import Start

FAULT = sys.argv[1]


class FaultyHost(host.Host):
    level_id = None

    def receive(self, message):
        if isinstance(message, Start):
            self.level_id = message.level["id"]
            if message.state and FAULT == "crashes on a state":
                os._exit(70)
            if message.state and FAULT == "refuses a state":
                message = Start(message.run, message.run_id, message.level, message.players, b"?")
        return super().receive(message)

    def tick(self):
        outgoing = super().tick()
        clock = max((getattr(message, "clock", 0) for message, _ in outgoing), default=0)
        if FAULT == "crashes in a cursed level" and self.level_id == "cursed" and clock >= 25:
            os._exit(70)
        return outgoing


serve.Host = FaultyHost
serve.serve()
