"""Files load as people save them, and a bad one is told its name, the place and the cause."""

import copy
import json
import random
from typing import get_args

import pytest

from levels import checks, loader
from levels.faults import LevelError, LevelNotFoundError
from levels.hazards import Hazard
from levels.props import Prop
from levels.schema import Decoration, Objective
from tests.levels import every_kind
from tests.levels.every_kind import everything, prop
from tests.levels.outlines import comb, spiral, star
from tests.sample_levels import level, point, rect, solid, yard

TEXT = json.dumps(yard(name="Quai d'été"), indent=2, ensure_ascii=False)


def complaint(content):
    if not isinstance(content, str | bytes):
        content = json.dumps(content)
    with pytest.raises(LevelError) as caught:
        loader.parse(content.encode() if isinstance(content, str) else content, "my.json")
    return str(caught.value)


@pytest.mark.parametrize("goals", [("clock", "flawless", "haul"), ("pose", "recipe", "snapshot")])
def test_every_kind_loads_and_is_written_back_the_same(goals):
    loaded = loader.parse(json.dumps(everything(goals)).encode(), "all.json")
    assert [entry.kind for entry in loaded.props] == list(every_kind.PROPS)
    assert loader.parse(json.dumps(loader.to_document(loaded)).encode(), "again") == loaded


def test_the_samples_leave_no_kind_out():
    for union, samples in [
        (Prop, every_kind.PROPS | every_kind.ARENA_PROPS),
        (Hazard, every_kind.HAZARDS),
        (Objective, every_kind.OBJECTIVES),
        (Decoration, every_kind.DECORATIONS),
    ]:
        assert {kind.__struct_config__.tag for kind in get_args(union)} == set(samples)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_a_file_loads_as_any_editor_saves_it(tmp_path, encoding, line_end):
    path = tmp_path / "été 1.json"
    path.write_text(TEXT, encoding, newline=line_end)
    assert loader.load(str(path)) == level(name="Quai d'été")


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("line_end", [b"\n", b"\r\n"])
def test_a_syntax_error_names_its_line_and_column(start, line_end):
    data = start + line_end.join([b"{", b'  "id": "a",', '  "é" 1'.encode(), b"}"])
    assert complaint(data) == "my.json: line 3, column 7: error: expecting ':' delimiter"


@pytest.mark.parametrize(
    ("content", "expected"),
    [
        (b"", "line 1, column 1: error: the file is empty"),
        (b"[1, // one\n2]", "line 1, column 5: error: JSON has no comments"),
        (b'{"a": [1,\n]}', "comma before"),
        (b'{"id": "ya', "line 1, column 8: error: unterminated string"),
        (TEXT.encode("cp1252"), "line 6: error: this is not UTF-8"),
        (b"[" * 200_000, "nested too deeply"),
        (b'{"a":' * 40 + b"1" + b"}" * 40, "nested too deeply"),
        (b"9" * 5000, "a number has thousands of digits"),
        (b"[]", "$: error: expected an object, got a list"),
        (TEXT.replace('"w": 150', '"w": 1, "w": 2'), "$.goal.shape: error: the key 'w' appears"),
        (TEXT.replace("Quai", r"\ud83d"), "$.name: error: has one half of a pair"),
        (TEXT.replace("music", r"\ud83d"), "$: error: a key has one half of a pair"),
        (TEXT.replace("2700", "NaN"), "$.goal.shape.x: error: expected a number"),
        (TEXT.replace("2700", "1e999"), "$.goal.shape.x: error: expected a number"),
        (TEXT.replace("2700", "9" * 400), "$.goal.shape.x: error: number out of range"),
    ],
    ids=lambda value: ascii(value)[:24],
)
def test_unreadable_json_gets_one_line(content, expected):
    text = complaint(content)
    assert text.startswith("my.json: ")
    assert expected in text
    assert "\n" not in text


@pytest.mark.parametrize(
    ("changes", "where", "cause"),
    [
        ({"version": 2}, "$.version", "is 2, and this game reads version 1"),
        ({"version": "1"}, "$.version", "expected a whole number, got text"),
        ({"musik": "w1"}, "$.musik", "unknown key 'musik': did you mean 'music'?"),
        ({"a\nb": 1}, r"$['a\nb']", r"unknown key 'a\nb': the keys here are $schema, version, id"),
        ({"props": [prop("rope", segmens=1)]}, "$.props[0].segmens", "did you mean 'segments'"),
        ({"spawn": [{"x": 1}]}, "$.spawn[0].y", "missing key 'y'"),
        ({"props": [{"id": "a"}]}, "$.props[0].kind", "missing key 'kind'"),
        ({"props": [{"kind": "crat"}]}, "$.props[0].kind", "'crat' is not one of crate, swing"),
        (
            {"geometry": [solid(rect(0, 0, 9, 9), "wood")]},
            "$.geometry[0].material",
            "paper, rubber",
        ),
        ({"props": [prop("magnet", polarity=0)]}, "$.props[0].polarity", "0 is not one of -1, 1"),
        ({"geometry": [solid(rect(0, 0, -9, 9))]}, "$.geometry[0].shape.w", "> 0.0, got -9"),
        ({"parSeconds": "30"}, "$.parSeconds", "expected a number, got text"),
        ({"id": "my yard"}, "$.id", "a short name with no spaces, got 'my yard'"),
        ({"bounds": point(0, 0) | {"w": 16_001, "h": 9}}, "$.bounds.w", "<= 16000"),
        ({"objectives": []}, "$.objectives", "a level needs three"),
        ({"palette": yard()["palette"] | {"ink": "navy"}}, "$.palette.ink", "a colour such as"),
    ],
)
def test_a_breach_of_the_schema_names_the_file_path_and_cause(changes, where, cause):
    text = complaint(yard(**changes))
    assert text.startswith(f"my.json: {where}: error: ")
    assert cause in text


def test_any_slip_either_loads_or_raises_a_level_error():
    def slots(value):
        for key in list(value) if isinstance(value, dict) else range(len(value)):
            yield value, key
            if isinstance(value[key], dict | list):
                yield from slots(value[key])

    junk = [None, True, 0, -1, 1e-320, 2**70, "", "rect", "`$.x`", [], [[]], {}, {"kind": []}]
    chance, document = random.Random(3), json.loads(json.dumps(everything()))
    for holder, key in list(slots(document)):
        kept = holder[key]
        for holder[key] in copy.deepcopy(chance.sample(junk, 3)):
            try:
                checks.warnings(loader.from_document(document, "my.json"))
            except LevelError as error:
                faults = error.faults
            else:
                faults = []
            assert all(fault.where.startswith("$") for fault in faults)
        holder[key] = kept


def test_a_whole_number_may_be_written_with_a_point():
    assert loader.parse(json.dumps(yard(version=1.0, world=1.0)).encode(), "my.json") == level()
    assert "$.world: error: expected a whole number" in complaint(yard(world=1.5))


def test_the_limit_is_one_megabyte(tmp_path):
    path = tmp_path / "big.json"
    path.write_bytes(TEXT.encode().ljust(loader.MAX_FILE_BYTES))
    assert loader.load(str(path)).id == "yard"
    path.write_bytes(TEXT.encode().ljust(loader.MAX_FILE_BYTES + 1))
    with pytest.raises(LevelError, match="larger than the limit of 1 MB"):
        loader.load(str(path))


def test_a_megabyte_of_the_worst_outlines_loads_and_is_checked():
    outlines = [[point(int(p.real), int(p.imag)) for p in draw()] for draw in (comb, spiral, star)]
    polys = [{"kind": "poly", "x": 1500, "y": 0, "points": points} for points in outlines]
    document = yard(
        geometry=[solid(poly) for poly in polys] * 18,
        checkpoints=[{"at": point(1500 + n, 20)} for n in range(255)],
    )
    data = json.dumps(document, separators=(",", ":")).encode()
    assert len(data) > 0.9 * loader.MAX_FILE_BYTES
    assert checks.warnings(loader.parse(data, "big.json"))


@pytest.mark.parametrize("name", ["w9-99", ".", "nul\0"])
def test_what_is_not_a_file_is_not_found(name):
    with pytest.raises(LevelNotFoundError) as caught:
        loader.load(name)
    assert str(caught.value).startswith(f"{name}: error: ")
