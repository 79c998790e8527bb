"""Cuts a long packet into datagrams, and puts it together again if they all arrive."""

from protocol import peek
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
        self._cut = SEQUENCE.wrap(self._cut + 1)
        pieces = [data[at : at + PIECE_BYTES] for at in range(0, len(data), PIECE_BYTES)]
        return [
            peek.FRAGMENT.write(self._cut, place, len(pieces), len(piece)) + piece
            for place, piece in enumerate(pieces)
        ]

    def add(self, fragment: Fragment) -> bytes | None:
        """The whole packet, once this fragment completes it."""
        return self._add(*fragment)

    def add_encoded(self, data: bytes) -> bytes | None:
        """The same for a fragment's bytes. Raises ProtocolError."""
        number, place, count, _ = peek.FRAGMENT.read(data)
        return self._add(number, place, count, data[peek.FRAGMENT.size :])

    def _add(self, number: int, place: int, count: int, piece: bytes) -> bytes | None:
        if number != self._number:
            if self._number is not None and SEQUENCE.ahead(number, self._number) < 0:
                return None
            self._number, self._pieces = number, {}
        pieces = self._pieces
        pieces[place] = piece
        if len(pieces) < count or not pieces.keys() >= set(range(count)):
            return None
        self._pieces = {}
        return b"".join([pieces[place] for place in range(count)])
