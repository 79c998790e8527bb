"""The path by which a game opens its WebSocket to a relay, which tells the relay its versions."""

from protocol import wire
from protocol.version import GAME_VERSION

GREETING = f"/?game={GAME_VERSION}&protocol={wire.VERSION}"
