"""Everything that a link carries: text is a control message, and bytes are a packet."""

import msgspec
import orjson

from protocol import wire
from protocol.control import Control, Tagged
from protocol.errors import ProtocolError
from protocol.packets import Packet
from protocol.rooms import FromRelay, ToRelay

MAX_TEXT = 96 << 10  # characters: the state of the fullest room, with the longest names

Text = Control | ToRelay | FromRelay
Message = Text | Packet
Frame = str | bytes

# msgspec keeps what it has worked out about a Struct, but would study a bare union on each call.
_Boxed = msgspec.defstruct("_Boxed", [("message", Text)], array_like=True)


def encode(message: Message) -> Frame:
    if isinstance(message, Tagged):
        return orjson.dumps(msgspec.to_builtins(message)).decode()
    return wire.encode(message)


def decode(frame: Frame) -> Message:
    """Raises ProtocolError, and nothing else."""
    if isinstance(frame, bytes):
        return wire.decode(frame)
    if len(frame) > MAX_TEXT:
        raise ProtocolError(f"control message: longer than {MAX_TEXT:,} characters")
    try:
        message: Text = msgspec.structs.astuple(msgspec.convert([orjson.loads(frame)], _Boxed))[0]
    except (orjson.JSONDecodeError, msgspec.ValidationError) as error:
        cause = str(error).replace("$[0]", "$")
        raise ProtocolError(f"control message: {cause:.300}") from None
    return message
