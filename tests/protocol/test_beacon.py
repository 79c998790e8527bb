"""Discovery's packets never change, so that every version of the game finds every other."""

from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocol import beacon
from protocol.beacon import Reply
from protocol.errors import ProtocolError

QUERY = b"BUMSRUSH?" + bytes(55)
REPLY = b"BUMSRUSH!relay id\x73\x1f\x01"


def test_the_bytes_are_fixed():
    assert beacon.encode_query() == QUERY
    assert beacon.encode_reply(Reply(b"relay id", 29471, True)) == REPLY


def test_a_later_versions_fields_and_flags_are_ignored():
    beacon.check_query(b"BUMSRUSH?" + b"\xff" * 200)
    assert beacon.decode_reply(REPLY[:-1] + b"\xfe more") == Reply(b"relay id", 29471, False)


@pytest.mark.parametrize(
    ("parse", "whole", "wrong"),
    [
        (beacon.check_query, QUERY, [REPLY * 4]),
        (beacon.decode_reply, REPLY, [QUERY, REPLY[:-3] + bytes(3)]),
    ],
)
def test_a_short_or_wrong_packet_is_refused(parse, whole, wrong):
    for data in [*wrong, *(whole[:size] for size in range(len(whole)))]:
        with pytest.raises(ProtocolError):
            parse(data)


@given(st.sampled_from([b"", b"BUMSRUSH?", b"BUMSRUSH!"]), st.binary(max_size=80))
def test_no_other_error_escapes(magic, rest):
    for parse in (beacon.check_query, beacon.decode_reply):
        with suppress(ProtocolError):
            parse(magic + rest)
