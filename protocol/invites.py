"""Addresses, room codes and invites, read as people type and paste them."""

import ipaddress
import re
import unicodedata
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import NamedTuple

from protocol.plain_text import MAX_NAME, plain_line, plain_name

__all__ = [
    "CODE_ALPHABET",
    "CODE_LENGTH",
    "DEFAULT_PORT",
    "MAX_NAME",
    "Address",
    "Invite",
    "InviteError",
    "parse_address",
    "parse_code",
    "parse_invite",
    "plain_line",
    "plain_name",
    "valid_addresses",
]

DEFAULT_PORT = 29471  # below every system's range of ephemeral ports
TLS_PORT = 443
CODE_ALPHABET = "23456789ACDEFHJKMNPQRTVWXY"
CODE_LENGTH = 6
MAX_TYPED = 1000  # characters: a chat message with an invite in it
MAX_HOST = 253  # characters, as in DNS

# No code has these letters, so whoever types one has misread its twin.
_MISREAD = str.maketrans("BGSUZ", "865V2")
_TLS_BY_SCHEME = {
    "bumsrush": False,
    "bumsrushs": True,
    "ws": False,
    "wss": True,
    "http": False,
    "https": True,
}
_WRAPPING = "\"'`<>(){}*|\u00ab\u00bb\u2018\u2019\u201c\u201d\u201e\u300c\u300d"
_DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212\u30fc"
_TIDY = str.maketrans(
    {**dict.fromkeys(_WRAPPING, " "), **dict.fromkeys(_DASHES, "-"), "\u3002": ".", "\\": "/"}
)
_PUNCTUATION = " .,;!?/"
_LINK = re.compile(r"(?i)(bumsrushs?|[a-z]+)://([^\s/,;!?#]*)(.*)")
_OWN_LINK = re.compile(r"(?i)bumsrushs?://")
_CODE_BEFORE_WORDS = re.compile(r"(?ai)[a-z\d]{3}[ -]?[a-z\d]{3}(?![a-z\d])")
_ADDRESS_AMONG_WORDS = re.compile(
    r"""(?ax) \[ [\w:.%]+ \] (?: :\d+ )?                  # IPv6
      | (?<![\w.-]) (?: \d+ (?: \.\d+ ){3} (?: :\d+ )?    # IPv4
                      | [a-zA-Z] [\w.-]* :\d+             # a name with a port
                      | \w [\w-]* \. [\w.-]+ (?=/) )      # a dotted name with a path
    """
)
_LOOSE_PORT = re.compile(r"(?a)(\.\d{1,3})(?: ?: ?| port | )(\d{2,5})(?=$|/| [a-zA-Z\d]{6}$)")
_CODE_AMONG_WORDS = re.compile(
    rf"(?a)(?<![\w-])[{CODE_ALPHABET}]{{3}}[ -]?[{CODE_ALPHABET}]{{3}}(?![\w-])"
)


class InviteError(ValueError):
    """Text that is not the address, code or invite asked for. The message is for a player."""

    def __init__(self, wording: str, after: "InviteError | None" = None, **values: object) -> None:
        """The values are kept apart from the wording, so that a client can translate it."""
        self._wording, self._after, self._values = wording, after, values
        super().__init__(self.worded(str))

    def worded(self, translate: Callable[[str], str]) -> str:
        text = translate(self._wording).format(**self._values)
        return f"{self._after.worded(translate)} {text}" if self._after else text


class Address(NamedTuple):
    host: str
    port: int
    tls: bool = False

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"{'wss' if self.tls else 'ws'}://{self}"

    @property
    def site(self) -> str:
        """Of the relay's pages."""
        return f"{'https' if self.tls else 'http'}://{self}"

    @property
    def is_loopback(self) -> bool:
        try:
            number = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host.lower().rstrip(".") == "localhost"
        return (getattr(number, "ipv4_mapped", None) or number).is_loopback


class Invite(NamedTuple):
    """With no address, the code is looked up on the LAN. With no code, it names only a relay."""

    address: Address | None
    code: str | None

    def __str__(self) -> str:
        if self.address is None:
            return self.code or ""
        relay = f"{'bumsrushs' if self.address.tls else 'bumsrush'}://{self.address}"
        return f"{relay}/{self.code}" if self.code else relay


def valid_addresses(urls: Iterable[str]) -> list[Address]:
    """Of a peer's URLs, those that can be read."""
    addresses = []
    for url in urls:
        with suppress(InviteError):
            addresses.append(parse_address(url))
    return addresses


def parse_code(text: str) -> str:
    return _code(_tidy(text).strip("[]#:"))


def parse_address(text: str) -> Address:
    """A whole invite will do too. A lone word is a computer's name, even if it could be a code."""
    if not (text := _tidy(text)):
        raise InviteError("Type an address, such as 192.168.1.20.")
    address = _read(text).address
    if address is None:
        raise InviteError("That has no address in it. An address looks like 192.168.1.20.")
    return address


def parse_invite(text: str) -> Invite:
    if not (text := _tidy(text)):
        raise InviteError("Type an invite, a room code or an address.")
    bare = text.strip("[]#")
    if not _is_meant_as_code(bare):
        return _read(text)
    try:
        return Invite(None, _code(bare))
    except InviteError as error:
        if not bare.islower() or " " in bare:
            raise
        address = f"{bare}:{DEFAULT_PORT}"
        raise InviteError("For a computer, type {address}.", error, address=address) from None


def _tidy(text: str) -> str:
    if len(text) > MAX_TYPED:
        raise InviteError(
            "That is too long to be an invite: over {most} characters.", most=MAX_TYPED
        )
    text = unicodedata.normalize("NFKC", text).translate(_TIDY)
    return _LOOSE_PORT.sub(r"\1:\2", plain_line(text, MAX_TYPED).strip(_PUNCTUATION))


def _unspaced(text: str) -> str:
    return text.replace(" ", "").replace("-", "")


def _is_meant_as_code(text: str) -> bool:
    """Tells `k7m2qx` and the mistyped `K7M2Q` from `laptop`, `den-pc` and `pc K7M2QX`."""
    letters = _unspaced(text)
    if len(letters) == CODE_LENGTH and set(letters.upper()) <= set(CODE_ALPHABET):
        return True
    near_miss = re.fullmatch(r"(?ai)[a-z\d]{2,4}[ -]?[a-z\d]{2,4}", text)
    return bool(near_miss) and len(letters) <= CODE_LENGTH + 1 and not _is_lower_case_word(letters)


def _is_lower_case_word(text: str) -> bool:
    return text.isalpha() and text[1:].islower()  # a phone capitalises the first letter


def _code(text: str) -> str:
    code = _unspaced(text).upper().translate(_MISREAD)
    if len(code) != CODE_LENGTH:
        raise InviteError(
            "A room code has {length} characters, and that has {count}.",
            length=CODE_LENGTH,
            count=len(code),
        )
    for character in code:
        if character not in CODE_ALPHABET:
            raise InviteError('A room code never has "{character}" in it.', character=character)
    return code


def _read(text: str) -> Invite:
    own_link = _OWN_LINK.search(text)
    if link := _LINK.search(text, own_link.start() if own_link else 0):
        scheme, authority, rest = link.groups()
        if scheme.lower() not in _TLS_BY_SCHEME:
            raise InviteError(
                "An invite starts with bumsrush://, not {scheme}://.", scheme=scheme[:20]
            )
        return Invite(_address(authority, _TLS_BY_SCHEME[scheme.lower()]), _code_after(rest))
    if text.lower().rstrip(":") in _TLS_BY_SCHEME and text.endswith(":"):
        raise InviteError("The invite is cut off before its address.")
    if " " in text and (found := _ADDRESS_AMONG_WORDS.search(text)):
        return Invite(_address(found[0]), _code_after(text[found.end() :]))
    first, *others = text.split()
    if not others or "/" in first:
        authority, slash, path = text.partition("/")
        return Invite(_address(authority), _code_after(slash + path))
    is_named = "." in first.strip(".") or first.lower() == "localhost"
    if is_named or _is_meant_as_code(" ".join(others)):
        is_chat = first.lower() in ("code", "room", "join") or first[-1] in ":.,!?"
        address = _address(first) if is_named or not is_chat else None
        return Invite(address, _code(" ".join(others)))
    if code := _code_among(text):
        return Invite(None, code)
    raise InviteError("That has no invite, room code or address in it.")


def _code_after(rest: str) -> str | None:
    """The code in what follows an address: its path, the next word, or a later one."""
    trimmed = rest.strip(_PUNCTUATION + "]")
    if not trimmed:
        return None
    if rest.startswith("/") and not rest.startswith("/ "):
        found = _CODE_BEFORE_WORDS.match(trimmed)
        whole = len(_unspaced(trimmed)) == CODE_LENGTH
        return _code(found[0] if found else trimmed if whole else trimmed.split()[0])
    return _code(trimmed) if _is_meant_as_code(trimmed) else _code_among(trimmed)


def _code_among(words: str) -> str | None:
    codes = {_unspaced(code) for code in _CODE_AMONG_WORDS.findall(words)}
    if len(codes) > 1:
        raise InviteError("That has more than one room code in it.")
    return codes.pop() if codes else None


def _address(text: str, tls: bool = False) -> Address:
    text = text.rstrip(".,;")
    if bracketed := re.fullmatch(r"\[(.*)\](?::(.*))?", text):
        host, port = bracketed[1], bracketed[2]
    elif text.count(":") > 1:
        host, port = text, ""
    else:
        host, _, port = text.partition(":")
    if not port:
        return Address(_host(host), TLS_PORT if tls else DEFAULT_PORT, tls)
    if not re.fullmatch(r"[0-9]{1,5}", port) or not 0 < int(port) < 1 << 16:
        raise InviteError("The port, after the colon, must be a number from 1 to 65535.")
    return Address(_host(host), int(port), tls)


def _host(text: str) -> str:
    if not (text := text.rstrip(".")):
        raise InviteError("The address is missing: it needs a computer's name or number.")
    if len(text) > MAX_HOST:
        raise InviteError("A computer's name has at most {most} characters.", most=MAX_HOST)
    if ":" in text:
        if not re.fullmatch(r"(?a)[^%]*(%\w([\w.-]*\w)?)?", text):  # ipaddress takes any zone
            raise InviteError("That address has too many colons, or is not valid IPv6.")
        try:
            return str(ipaddress.IPv6Address(text))
        except ValueError:
            raise InviteError("That address has too many colons, or is not valid IPv6.") from None
    try:
        name = text.encode("idna").decode().lower()
    except UnicodeError:
        name = ""
    if re.fullmatch(r"[0-9.]+", name or text):
        # Routers show 192.168.001.020, which the system would read as octal.
        numbers = [int(part or 256) for part in (name or text).split(".")]
        if len(numbers) != 4 or max(numbers) > 255:
            raise InviteError("An IP address is four numbers up to 255, such as 192.168.1.20.")
        return ".".join(map(str, numbers))
    if not re.fullmatch(r"(?a)\w[\w.-]*\w|\w", name) or len(name) > MAX_HOST:
        raise InviteError("A computer's name has only letters, digits, dashes and single dots.")
    return name
