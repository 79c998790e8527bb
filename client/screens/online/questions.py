"""What the game asks a player to type: an invite, a relay to remember, and their name."""

from collections.abc import Callable
from functools import partial

from client.input.text_field import TextField
from client.profiles.register import Profile
from client.screens.kit.screen import Game
from client.screens.kit.text_entry import TextEntry
from client.words import _
from protocol.invites import MAX_NAME, MAX_TYPED, Invite, parse_address, parse_invite
from protocol.rooms import Wish

Deed = Callable[[], None]


def ask_invite(game: Game, code: str | None = None, wish: Wish = Wish.SEAT) -> None:
    """An address that comes with no code of its own is asked for `code`."""

    def accept(text: str) -> Deed:
        invite = parse_invite(text)
        return partial(game.join_room, invite._replace(code=invite.code or code), wish)

    hint = _("A room code such as K7M 2QX, an invite, or an address such as 192.168.1.20")
    game.cover(TextEntry(game, _("Where to?"), hint, TextField("", MAX_TYPED), accept))


def ask_relay(game: Game) -> None:
    def accept(text: str) -> Deed:
        relay = str(Invite(parse_address(text), None)) if text.strip() else ""
        return partial(game.remember_relay, relay)

    hint = _("The address of a computer that runs bumsrush-relay. Its rooms show up in your list.")
    field = TextField(game.settings.relay, MAX_TYPED)
    game.cover(TextEntry(game, _("Your relay"), hint, field, accept))


def ask_name(game: Game, whose: Profile | None = None) -> None:
    """The first player's, unless it is another's."""
    profile = whose or game.sofa.lead

    def accept(text: str) -> Deed:
        return partial(game.register.rename, profile, text)

    hint = _("Everyone in a room sees it. Leave it empty to be given a new one.")
    field = TextField(profile.name, MAX_NAME)
    game.cover(TextEntry(game, _("Your name"), hint, field, accept))
