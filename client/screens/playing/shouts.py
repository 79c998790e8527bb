"""What a shout says, how big its bubble is, and whose it is for muting."""

from client.session.membership import Room
from client.words import N_, _
from protocol.rooms import Emote, Gesture

HOLLERS = ((N_("Ahoy!"), 1.0), (N_("AHOY!"), 1.45), (N_("AHOOOY!"), 2.0))  # text, size; by swell
QUICK_SHOUTS = {
    Gesture.GRAB_ME: N_("Grab me!"),
    Gesture.GO: N_("Go!"),
    Gesture.SORRY: N_("Sorry!"),
    Gesture.WAIT: N_("Wait!"),
}

# A member, and which of the players at its screen: seats change hands, and a mute must not.
Voice = tuple[str, int]


def bubble(emote: Emote) -> tuple[str, float]:
    quick = QUICK_SHOUTS.get(emote.gesture)
    text, size = (quick, 1.0) if quick else HOLLERS[emote.swell]
    return _(text), size


def voice_here(room: Room | None, local: int) -> Voice:
    return room.me if room else "", local


def voice_in(room: Room | None, seat: int) -> Voice:
    occupants = room.state.seats if room else ()
    return next(((it.member, it.local) for it in occupants if it.seat == seat), ("", seat))
