"""Why a room could not be entered or kept, in words for a player."""

from typing import NamedTuple

from client.words import N_, _
from protocol import wire
from protocol.invites import Invite, plain_line
from protocol.rooms import Denial, Denied
from protocol.version import GAME_VERSION

MAX_DETAIL = 120

_TEXTS = {
    Denial.VERSION: N_("{address} runs version {detail}, and this game is {version}."),
    Denial.NO_ROOM: N_("There is no room {code} at {address}. Check the code."),
    Denial.FULL: N_("All four seats in room {code} are taken."),
    Denial.CROWDED: N_("{address} has no space for more just now."),
    Denial.GUESSING: N_("Too many wrong codes have come from this network. Wait a minute."),
    Denial.KICKED: N_("The host has put you out of room {code}."),
    Denial.REPLACED: N_("Your seat in room {code} was taken back from another window."),
    Denial.NOT_ALLOWED: N_("{address} did not allow that."),
    Denial.MALFORMED: N_("{address} could not understand this game ({detail})."),
    Denial.TOO_FAST: N_("{address} was asked for too much at once. Wait a moment."),
    Denial.CLOSED: N_("{address} closed the connection."),
    Denial.NOBODY_THERE: N_("Nothing is listening at {address}. Is the room still open?"),
    Denial.UNREACHABLE: N_(
        "{address} cannot be reached ({detail}). A firewall there may be blocking that port."
    ),
}


class Setback(NamedTuple):
    cause: Denial
    text: str
    invite: Invite | None = None


def denied(denial: Denied, invite: Invite) -> Setback:
    text = _(_TEXTS[denial.cause]).format(
        address=invite.address,
        code=invite.code,
        detail=plain_line(denial.detail, MAX_DETAIL),
        version=f"{GAME_VERSION} (protocol {wire.VERSION})",
    )
    return Setback(denial.cause, text, invite)


def not_found(invite: Invite) -> Setback:
    if invite.code:
        text = _("No room {code} was found on this network. Check the code, or use the invite.")
    else:
        text = _("{address} has no public room. Add the room's code.")
    return Setback(Denial.NO_ROOM, text.format(code=invite.code, address=invite.address), invite)


def lost(invite: Invite) -> Setback:
    text = _("Room {code} was lost: {address} has stopped answering.")
    return Setback(
        Denial.UNREACHABLE, text.format(code=invite.code, address=invite.address), invite
    )


def no_relay(host: str) -> Setback:
    text = _("A room cannot be opened, because nothing could be made to listen on {address}.")
    return Setback(Denial.NOT_ALLOWED, text.format(address=host))
