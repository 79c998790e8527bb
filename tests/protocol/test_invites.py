"""Invites, codes and names work as people type and paste them."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from protocol.invites import (
    CODE_ALPHABET,
    DEFAULT_PORT,
    MAX_NAME,
    Address,
    Invite,
    InviteError,
    parse_address,
    parse_code,
    parse_invite,
    plain_line,
    plain_name,
)

DEN = Address("192.168.1.20", 4000)
LINK = "bumsrush://192.168.1.20:4000/K7M2QX"


def full_width(text):
    return "".join(chr(ord(character) + 0xFEE0) for character in text)


@pytest.mark.parametrize(
    "text",
    [
        LINK,
        LINK.lower() + "\r\n",
        LINK.upper() + "/",
        LINK + ".",
        LINK + "?utm_source=chat",
        f"\ufeff\u00a0<{LINK}>",
        f"\u201c{LINK}\u201d",
        f"[join us]({LINK})",
        f"[{LINK}]",
        f"**{LINK}**",
        f"Get it at https://example.com/game, then open {LINK}, we start at 8!",
        f"here:{LINK} see you",
        f"\u6765\u5427{LINK}\u3002",
        full_width(LINK),
        LINK.replace("M2", "M\u200b2"),
        LINK.replace("M2", "M 2"),
        LINK.replace("M2", "M-2") + " now",
        "ws://192.168.1.20:4000/k7m2qx",
        "192.168.1.20:4000/K7M2QX",
        "192.168.1.20 : 4000/K7M2QX",
        "192.168.1.20 4000 K7M2QX",
        "192.168.001.020:4000 k7m 2qx",
        "at 19:30 on 192.168.1.20:4000/k7m2qx please",
        "the relay is 192.168.1.20:4000, and the room is K7M2QX.",
    ],
)
def test_an_invite_is_read_however_it_arrives(text):
    assert parse_invite(text) == Invite(DEN, "K7M2QX")
    assert parse_address(text) == DEN


@pytest.mark.parametrize(
    "text",
    [
        "k7m2qx\n",
        " K7M 2QX ",
        "k7m\u20132qx",
        "K 7 M 2 Q X",
        "'K7M2QX'.",
        "#K7M2QX",
        "K7MZQX",
        full_width("k7m2qx"),
    ],
)
def test_a_code_is_read_however_it_is_typed(text):
    assert parse_code(text) == "K7M2QX"
    assert parse_invite(text) == Invite(None, "K7M2QX")


@pytest.mark.parametrize(
    ("text", "host", "code"),
    [
        ("laptop", "laptop", None),
        ("Server", "server", None),
        ("den-pc", "den-pc", None),
        ("pc1", "pc1", None),
        ("DESKTOP-4F7Q2LM", "desktop-4f7q2lm", None),
        ("laptop k7m2qx", "laptop", "K7M2QX"),
        ("den.local/k7m2qx", "den.local", "K7M2QX"),
        ("den.local acdefh", "den.local", "ACDEFH"),
        ("::1 K7M2QX", "::1", "K7M2QX"),
        ("join den.local/K7M2QX now", "den.local", "K7M2QX"),
        ("192.168.1.20 234 567", "192.168.1.20", "234567"),
        ("code: k7m2qx", None, "K7M2QX"),
        ("Hey, K7M2QX", None, "K7M2QX"),
        ("the code is K7M2QX, hurry", None, "K7M2QX"),
    ],
)
def test_a_computers_name_is_told_from_a_code(text, host, code):
    assert parse_invite(text) == Invite(host and Address(host, DEFAULT_PORT), code)


@pytest.mark.parametrize(
    ("text", "url"),
    [
        ("k7m2qx", f"ws://k7m2qx:{DEFAULT_PORT}"),
        ("Den.Local.:81/", "ws://den.local:81"),
        ("http://den", f"ws://den:{DEFAULT_PORT}"),
        ("https://den/", "wss://den:443"),
        ("wss://den:81", "wss://den:81"),
        ("bumsrushs://den", "wss://den:443"),
        ("0:0::1", f"ws://[::1]:{DEFAULT_PORT}"),
        ("ws://[FE80::1%eth0]:81", "ws://[fe80::1%eth0]:81"),
        ("b\u00fccher.example", f"ws://xn--bcher-kva.example:{DEFAULT_PORT}"),
    ],
)
def test_an_address_gets_its_schemes_port(text, url):
    assert parse_address(text).url == url


def test_loopback_is_known_by_number_and_by_name():
    hosts = ["127.8.0.1", "::1", "::ffff:127.0.0.1", "LocalHost", "0.0.0.0", "127.example", "den"]
    assert [host for host in hosts if Address(host, 1).is_loopback] == hosts[:4]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (" \n", "Type an invite"),
        ("K7M2Q", "has 5"),
        ("k7m2qxx", "has 7"),
        ("K7M2Q0", '"0"'),
        ("raspi4", f"type raspi4:{DEFAULT_PORT}"),
        (LINK[:-1], "has 5"),
        (LINK + "X", "has 7"),
        ("bumsrush://", "cut off"),
        ("bumsrush://:4000/K7M2QX", "address is missing"),
        ("ftp://den", "not ftp://"),
        ("den:0", "1 to 65535"),
        ("den:65536", "1 to 65535"),
        ("den:http", "1 to 65535"),
        ("192.168.1", "four numbers"),
        ("192.168.1.256", "four numbers"),
        ("den:1:2", "colons"),
        ("ws://me@den", "only letters"),
        ("den..local", "single dots"),
        ("a." * 200 + "b", "at most 253"),
        ("see you all there", "no invite"),
        ("it is K7M2QX or else K7M2QY", "more than one"),
        pytest.param("x" * 10_000_000, "too long", id="huge"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(InviteError, match=cause):
        parse_invite(text)


@given(
    st.ip_addresses().map(str) | st.from_regex(r"[a-z][a-z0-9-]{0,9}[a-z](\.lan)?", fullmatch=True),
    st.integers(1, 65535),
    st.booleans(),
    st.text(CODE_ALPHABET, min_size=6, max_size=6),
)
def test_what_is_shown_can_be_read_back(host, port, tls, code):
    address = Address(host, port, tls)
    for invite in (Invite(address, code), Invite(address, None), Invite(None, code)):
        assert parse_invite(str(invite)) == invite
    assert parse_address(address.url) == address
    assert parse_address(str(address)) == Address(host, port)


PIECES = [*":/[]. -%@#\ud800\u00b2\u0663", "bumsrush://", "::1", "1.2.3.4", "80", "den", "K7M2QX"]


@settings(max_examples=500)
@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=8).map("".join))
def test_any_text_is_refused_or_gives_an_invite_that_reads_back(text):
    try:
        invite = parse_invite(text)
    except InviteError:
        return
    assert parse_invite(str(invite)) == invite


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("  Zoe\u0308 \t\u5c71\u7530\n", "Zo\u00eb \u5c71\u7530"),
        ("e\u200b\u0301", "\u00e9"),
        ("\u202eboB\u2066\x00\ud800", "boB"),
        ("a\x1b[2Jb\u2028c", "a[2Jb c"),
        ("\u3164\u2800\ufe0f\U000e0041 ", ""),
        ("<b>{0}</b> %s", "<b>{0}</b> %s"),
        ("x" * 19 + " yz", "x" * 19),
    ],
)
def test_a_name_is_plain_text(text, name):
    assert plain_name(text) == name


@given(st.text())
def test_a_clean_line_is_short_and_stays_as_it_is(text):
    line = plain_line(text, MAX_NAME)
    assert len(line) <= MAX_NAME
    assert plain_name(line) == line
    assert not {unicodedata.category(character) for character in line} & {"Cc", "Cf", "Zl", "Zp"}
