"""Wraps the relay's ways in and out for --capture, so that without it they cost nothing more."""

from collections.abc import Callable, Hashable

from protocol.messages import Frame
from protocol.transport.capture import Capture
from relay.peer import TOKEN_BYTES, Endpoint, Outlet

Post = Callable[[bytes, Endpoint], object]
Take = Callable[[bytes, Endpoint, float], None]


class Tap:
    def __init__(self, capture: Capture) -> None:
        self._capture = capture

    def heard(self, name: str, frame: Frame) -> None:
        self._capture.record(name, "ws", False, frame)

    def outlet(self, outlet: Outlet, name: str) -> Outlet:
        return _TappedOutlet(outlet, name, self._capture)

    def posting(self, post: Post) -> Post:
        def tapped(data: bytes, to: Endpoint) -> None:
            self._capture.record(f"{to[0]}:{to[1]}", "udp", True, data)
            post(data, to)

        return tapped

    def taking(self, take: Take) -> Take:
        def tapped(data: bytes, source: Endpoint, now: float) -> None:
            self._capture.record(f"{source[0]}:{source[1]}", "udp", False, data[TOKEN_BYTES:])
            take(data, source, now)

        return tapped


class _TappedOutlet:
    def __init__(self, outlet: Outlet, name: str, capture: Capture) -> None:
        self._outlet, self._name, self._capture = outlet, name, capture

    def send_frame(self, frame: Frame) -> None:
        self._capture.record(self._name, "ws", True, frame)
        self._outlet.send_frame(frame)

    def send_hot(self, packet: bytes, source: Hashable = None) -> None:
        self._capture.record(self._name, "ws", True, packet)
        self._outlet.send_hot(packet, source)

    def close(self, after_s: float = 0.0) -> None:
        self._outlet.close(after_s)
