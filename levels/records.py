"""The key that a level's times and scores are kept under."""

import hashlib
from functools import lru_cache

import msgspec

from levels.schema import Level

KEY_DIGITS = 24

# A field that is not listed here counts, so a new one can split records but never mix them.
_NOT_PLAYED = frozenset(
    {
        *("$schema", "id", "world", "index", "name", "authorNotes", "minPlausibleSeconds"),
        *("palette", "music", "decorations", "plans"),
    }
)
_LOOKS = frozenset({"render", "tint", "look"})  # nor these, of a piece, a prop or a hazard


@lru_cache(maxsize=256)
def record_key(level: Level) -> str:
    """A digest of all that affects play. Renaming or redecorating a level keeps its records."""
    # Converted back, so that 3 and 3.0 are one number however the level was made.
    level = msgspec.convert(msgspec.to_builtins(level), Level)
    played = {key: it for key, it in msgspec.to_builtins(level).items() if key not in _NOT_PLAYED}
    for key in ("geometry", "props", "hazards"):
        played[key] = [{name: it[name] for name in it.keys() - _LOOKS} for it in played[key]]
    return hashlib.sha256(msgspec.json.encode(played, order="sorted")).hexdigest()[:KEY_DIGITS]
