"""Named wires between toys. A signal is on while any toy fires it."""


class Signals:
    def __init__(self) -> None:
        self.senders: dict[str, set[int]] = {}  # of each signal that is on, by their numbers
        self.changes = 0  # counts each going on or off, so that a listener can rest until the next

    def __contains__(self, name: str | None) -> bool:
        return name in self.senders

    def allow(self, name: str | None) -> bool:
        """For a toy that always works, unless it names a signal to wait for."""
        return name is None or name in self.senders

    def fire(self, name: str, sender: int, on: bool) -> None:
        if on:
            self.changes += name not in self.senders
            self.senders.setdefault(name, set()).add(sender)
        elif senders := self.senders.get(name):
            senders.discard(sender)
            if not senders:
                del self.senders[name]
                self.changes += 1
