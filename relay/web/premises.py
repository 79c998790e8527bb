"""The parts of a relay that its pages report on."""

from collections import Counter
from typing import NamedTuple

from protocol.invites import Address
from relay.directory import Directory
from relay.door import Door
from relay.records import Records
from relay.switchboard import Switchboard


class Premises(NamedTuple):
    switchboard: Switchboard
    records: Records
    door: Door
    bound: Address
    connections: Counter[str]  # by network

    @property
    def directory(self) -> Directory:
        return self.switchboard.directory
