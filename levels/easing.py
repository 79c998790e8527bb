"""The curve by which things start and stop gently, alike on host and client."""


def eased(share: float) -> float:
    """From 0 to 1, and level beyond them."""
    share = min(1.0, max(0.0, share))
    return share * share * (3 - 2 * share)
