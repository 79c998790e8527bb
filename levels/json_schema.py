"""The level format as a JSON Schema, with which a text editor completes and checks a file."""

import msgspec

from levels.schema import VERSION, Level


def text() -> str:
    schema = {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": f"A level of Bum's Rush, version {VERSION}",
        **msgspec.json.schema(Level),
    }
    schema["$defs"]["Level"]["properties"]["version"] = {"const": VERSION}
    # Python's end of text is not in the dialect that editors speak.
    compact = msgspec.json.encode(schema).replace(rb"\\Z", b"$")
    return msgspec.json.format(compact, indent=1).decode() + "\n"
