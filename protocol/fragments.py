"""Cuts a long packet into datagrams, and puts it together again if they all arrive."""

from protocol import wire
from protocol.counters import SEQUENCE
from protocol.packets import Fragment
from protocol.wire import MAX_FRAGMENTS, PIECE_BYTES

MAX_CUT_BYTES = MAX_FRAGMENTS * PIECE_BYTES


class Fragments:
    """Both ends of one link. Only the newest packet is pieced together."""

    def __init__(self) -> None:
        self._cut = 0
        self._number: int | None = None
        self._pieces: dict[int, bytes] = {}

    def cut(self, data: bytes) -> list[bytes]:
        self._cut += 1
        pieces = [data[at : at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES)]
        return [
            wire.encode(Fragment(self._cut, place, len(pieces), piece))
            for place, piece in enumerate(pieces)
        ]

    def add(self, fragment: Fragment) -> bytes | None:
        """The whole packet, once this fragment completes it."""
        ahead = 1 if self._number is None else SEQUENCE.ahead(fragment.number, self._number)
        if ahead < 0:
            return None
        if ahead:
            self._number, self._pieces = fragment.number, {}
        self._pieces[fragment.place] = fragment.piece
        if not all(place in self._pieces for place in range(fragment.pieces)):
            return None
        pieces, self._pieces = self._pieces, {}
        return b"".join(pieces[place] for place in range(fragment.pieces))
