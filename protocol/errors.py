"""The one error that decoding may raise."""


class ProtocolError(ValueError):
    """Bytes or text that are not a legal packet, control message or script line."""
