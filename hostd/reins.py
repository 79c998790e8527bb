"""Each seat's stream of input, turned into one intent a tick."""

from collections.abc import Iterable

import msgspec

from protocol.control import Count, Player, Seat
from protocol.counters import TICK
from protocol.edges import SWITCHES, EdgeReader
from protocol.packets import Input
from protocol.vocabulary import TICK_RATE, Intent

MAX_LAG_TICKS = 2 * TICK_RATE  # a picture older than this is of some other run
UNLATCHED = (False, False)


class Rein(msgspec.Struct, array_like=True):
    tenancy: Count
    reader: EdgeReader = msgspec.field(default_factory=EdgeReader)
    seen_tick: Count = 0
    # Whoever takes a seat over finds its grips held, until they squeeze that hand themselves.
    latched: tuple[bool, bool] = UNLATCHED

    def next_intent(self) -> Intent:
        intent = self.reader.next_intent()
        if self.latched == UNLATCHED:
            return intent
        (left, right), (left_pull, right_pull) = self.latched, intent.pulls
        self.latched = left, right = left and not left_pull, right and not right_pull
        return intent._replace(pulls=(1.0 if left else left_pull, 1.0 if right else right_pull))

    def is_sound(self) -> bool:
        """False for one that no honest handover could hold."""
        reader, row = self.reader, self.reader.latest
        counts = [reader.sequence, *reader.played, *(row.edges if row else ())]
        steering = row[1:7] if row else ()
        return (
            all(0 <= count < 1 << 16 for count in counts)
            and all(abs(value) <= 1 for value in steering)
            and (row is None or len(reader.played) == SWITCHES)
        )


class Reins(msgspec.Struct, array_like=True):
    seats: dict[Seat, Rein] = {}

    def seat(self, players: Iterable[Player]) -> None:
        before, self.seats = self.seats, {}
        for player in sorted(players, key=lambda player: player.seat):
            rein = before.get(player.seat)
            if rein is None or rein.tenancy != player.tenancy:
                rein = Rein(player.tenancy, latched=(rein is not None,) * 2)
            self.seats[player.seat] = rein

    def receive(self, packet: Input) -> None:
        for row in packet.seats:
            if (rein := self.seats.get(row.seat)) and rein.reader.receive(row, packet.sequence):
                rein.seen_tick = packet.seen_tick

    def lags(self, tick: int) -> dict[int, int]:
        """How many ticks old each player's picture was."""
        return {
            seat: lag
            for seat, rein in self.seats.items()
            if 0 < (lag := TICK.ahead(tick, rein.seen_tick)) <= MAX_LAG_TICKS and lag < tick
        }
