"""The one error that decoding may raise."""


class ProtocolError(ValueError):
    """Bytes or text that are not a legal packet, control message or script line."""


def causes(error: BaseException) -> list[BaseException]:
    """An error, and what lies beneath it through groups and `raise ... from`, the deepest last."""
    inner = error.exceptions[0] if isinstance(error, BaseExceptionGroup) else error.__cause__
    return [error, *causes(inner)] if inner else [error]
