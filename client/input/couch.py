"""The players at this screen: carries what their devices do to the session and the menus."""

from __future__ import annotations

import threading
from collections import defaultdict
from typing import TYPE_CHECKING, NamedTuple, Protocol

from client.input import preferences
from client.input.bindings import USUAL, Bindings
from client.input.device import Device, Labels, Reading
from client.input.holler import Holler, Shout
from client.input.listener import Listener
from client.input.menu import Command, MenuAction, Repeater
from client.input.seating import Seating
from client.input.steering import PAUSE_GRACE_S, REPLUG_GRACE_S, Steering
from client.input.text_field import TextField
from client.input.touch import Touches
from client.settings import Settings
from protocol.assists import NO_ASSISTS
from protocol.control import Player
from protocol.outfits import PLAIN, Outfit
from protocol.rooms import Gesture
from protocol.vocabulary import Button, Intent

if TYPE_CHECKING:
    from client.input.keyboard import Keyboard

LEAVE_HOLD_S = 1.5  # of the pause button: nobody pauses that slowly
NOT_SWEPT = (False, False)
LIMP = Intent(), NOT_SWEPT


class Steerable(Protocol):
    def steer(self, seat: int, intent: Intent, /, *, swept: tuple[bool, bool]) -> None: ...

    def set_players(self, players: tuple[Player, ...], /) -> None: ...


class SeatInfo(NamedTuple):
    labels: Labels
    waiting_seconds: float | None  # left for its unplugged pad to come back


class Offer(NamedTuple):
    seat: int
    label: str  # the button that accepts


class Couch:
    """It has no clock: whatever happens between two frames is dated by the earlier one."""

    def __init__(self, session: Steerable, settings: Settings, keyboard: Keyboard) -> None:
        self.players: tuple[Player, ...] = ()
        self.gathering = False  # a menu is up in which another pad may take a seat
        self.field: TextField | None = None  # while there is one, keys type and do nothing else
        self.listener: Listener | None = None  # while there is one, it gets what it wants
        self.testing_sticks = False  # so they do not move through the menu
        self._bindings: dict[int, Bindings] = {}
        self._session = session
        self._settings = settings
        self._keyboard = keyboard
        self._seating = Seating(keyboard.first)
        self._plugged = [keyboard.first, keyboard.second]
        self._last_used = keyboard.first
        self._playing = False
        self._deserted = False
        self._unassisted = False
        self._now = 0.0
        self._commands: list[Command] = []
        self._shouts: list[Shout] = []
        self._hollers: dict[Device, Holler] = {}
        self._repeaters: defaultdict[Device, Repeater] = defaultdict(Repeater)
        self._leaving_at: dict[Device, float] = {}
        self._steering: dict[int, Steering] = {}
        self._sent: dict[int, tuple[Intent, tuple[bool, bool]]] = {}
        self._looks: dict[int, tuple[str, Outfit]] = {}
        self._settled: dict[Device, int] = {}  # each one's seat, for `hurry`
        self._steering_lock = threading.RLock()
        self._settle()

    @property
    def playing(self) -> bool:
        """True while a level has the devices; False while a menu has them."""
        return self._playing

    @playing.setter
    def playing(self, playing: bool) -> None:
        if playing != self._playing:
            self._playing = playing
            self._seating.withdraw_offers()
            self._settle()

    @property
    def seats(self) -> dict[int, SeatInfo]:
        return {
            seat: SeatInfo(device.labels(), self._seating.waiting_seconds(seat, self._now))
            for seat, device in sorted(self._seating.devices.items())
        }

    @property
    def offer(self) -> Offer | None:
        offer = self._seating.offer
        return Offer(offer[0], offer[1].labels().join) if offer else None

    @property
    def menu_labels(self) -> Labels:
        """Of the device used last. The keyboard's two players share its menu keys."""
        return (self._keyboard.first if self._last_used.is_keyboard else self._last_used).labels()

    @property
    def last_used(self) -> Device:
        return self._last_used

    @property
    def pad_in_hand(self) -> bool:
        return not self._last_used.is_keyboard

    @property
    def unassisted(self) -> bool:
        return self._unassisted

    @property
    def stand_in(self) -> int | None:
        """The seat of a keyboard that has not played, which the first other device takes."""
        return self._seating.kept_warm

    def seat_of(self, device: Device) -> int | None:
        return self._seating.seat_of(device)

    def take_commands(self) -> list[Command]:
        commands, self._commands = self._commands, []
        return commands

    def take_shouts(self) -> list[Shout]:
        shouts, self._shouts = self._shouts, []
        return shouts

    @property
    def devices(self) -> dict[int, Device]:
        return dict(sorted(self._seating.devices.items()))

    @property
    def feeling(self) -> list[int]:
        """The seats whose assists need to be told what their hands touch."""
        return [seat for seat, steering in self._steering.items() if steering.feeling]

    def feel(self, seat: int, felt: Touches) -> None:
        if seat in self._steering:
            self._steering[seat].felt = felt

    @property
    def spare_keys(self) -> Device | None:
        """The share of the keyboard that has no seat, while there is a seat for it."""
        shares = (self._keyboard.first, self._keyboard.second) if self._seating.has_room else ()
        return next((share for share in shares if self._seating.seat_of(share) is None), None)

    def seat_spare_keys(self) -> None:
        """In a menu Enter chooses, so the keyboard cannot ask for a seat as a pad does."""
        if share := self.spare_keys:
            self._seating.admit(share)
            self._settle()

    def seat_at_once(self, device: Device) -> bool:
        """False if there is no seat for it."""
        if seated := self._seating.seat_at_once(device, self._now):
            self._settle()
        return seated

    def dismiss(self, device: Device) -> None:
        """Frees its seat, even the last."""
        self._seating.dismiss(device, self._keyboard.first)
        self._settle()

    def go_unassisted(self, unassisted: bool) -> None:
        """Sets every seat's assists aside, for a ranked match or a run that is to prove a level."""
        if unassisted != self._unassisted:
            self._unassisted = unassisted
            self._settle()

    def dress(self, looks: dict[int, tuple[str, Outfit]]) -> None:
        """The name and the outfit of each player."""
        if looks != self._looks:
            self._looks = looks
            self._settle()

    def bind(self, bindings: dict[int, Bindings]) -> None:
        """Those of each player."""
        if bindings != self._bindings:
            self._bindings = bindings
            self._settle()

    def place_of(self, device: Device) -> int:
        """Whose bindings it goes by: its own player's, or else the first player's."""
        seat = self._seating.seat_of(self._keyboard.first if device.is_keyboard else device)
        return seat if seat in self._bindings else min(self._bindings, default=0)

    def bindings_of(self, device: Device) -> Bindings:
        return self._bindings.get(self.place_of(device), USUAL)

    def limit_seats(self, most: int) -> None:
        self._seating.most = most

    def leave(self, seat: int) -> None:
        """Frees the seat, unless it is the last."""
        self._seating.leave(seat)
        self._settle()

    def let_go(self, seat: int) -> None:
        """Opens the hands that only a toggle or a pause was keeping shut."""
        if seat in self._steering:
            with self._steering_lock:
                self._steering[seat].let_go()
            self._settle()

    def advance(self, now: float) -> None:
        self._now = now
        self._seating.expire(now)
        for device in [device for device, due in self._leaving_at.items() if now >= due]:
            if (seat := self._seating.seat_of(device)) is not None:
                self._seating.leave(seat)
            del self._leaving_at[device]
        self._settle()

    def plug(self, device: Device) -> None:
        self._plugged.append(device)
        self._seating.plug(device)
        self._settle()

    def unplug(self, device: Device) -> None:
        self._plugged.remove(device)
        self._repeaters.pop(device, None)
        self._leaving_at.pop(device, None)
        self._hollers.pop(device, None)
        if self._last_used is device:
            self._last_used = self._keyboard.first
        self._seating.unplug(device, self._now)
        self._settle()

    def press(self, device: Device, action: MenuAction | None = None) -> None:
        """A button went down, which may win its device a seat and may be a command."""
        self._last_used = device
        seating = self._seating
        asking = self.gathering and not device.is_keyboard and action in (None, MenuAction.CONFIRM)
        if asking and seating.seat_of(device) is None and seating.has_room:
            action = None  # or sitting down would also choose whatever is highlighted
        seating.press(device, self._now, in_play=(self._playing or asking) and action is None)
        if action is not None:
            self._command(action, device)
        if action is MenuAction.PAUSE:
            # Of a shared keyboard's two players, the one whom the key reports for.
            shares = (self._keyboard.second, self._keyboard.first) if device.is_keyboard else ()
            holder = next((share for share in shares if share.read().pausing), device)
            self._leaving_at[holder] = self._now + LEAVE_HOLD_S
        self._settle()

    def gesture(self, device: Device, gesture: Gesture) -> None:
        if self._playing and (seat := self._seating.seat_of(device)) is not None:
            self._shouts.append(Shout(seat, gesture))
            if gesture is Gesture.HOLLER:
                self._hollers[device] = Holler(self._now)

    def ask(self, device: Device, action: MenuAction) -> None:
        """An unseated pad's presses are only ever a way to sit down."""
        seated = device.is_keyboard or self._seating.seat_of(device) is not None
        if seated and (self._playing or action is MenuAction.ACCEPT):
            self._command(action, device)

    def follow(self, device: Device) -> None:
        """Acts on whatever has changed on this device."""
        with self._steering_lock:
            self._follow(device)

    def hurry(self, device: Device) -> None:
        """Steers by it and does no more. Of all these methods, only this is for any thread."""
        with self._steering_lock:
            if (seat := self._settled.get(device)) is not None:
                self._steer(seat, device, device.read())

    def _follow(self, device: Device) -> None:
        reading = device.read()
        if not reading.pausing:
            self._leaving_at.pop(device, None)
        in_menu = not (self._playing or self.listener)
        if step := self._repeaters[device].step(reading.direction, self._now, in_menu):
            self._last_used = device
            self._command(step, device)
        if not (Button.HOLLER in reading.buttons and self._playing):
            self._hollers.pop(device, None)
        if (seat := self._seating.seat_of(device)) is not None:
            self._steer(seat, device, reading)
            if holler := self._hollers.get(device):
                self._shouts += [Shout(seat, Gesture.HOLLER, it) for it in holler.swells(self._now)]

    def _command(self, action: MenuAction, device: Device) -> None:
        self._commands.append(Command(action, self._seating.seat_of(device)))

    def _settle(self) -> None:
        """Brings the session up to date after anything that may have moved a seat."""
        self._share_keyboard()
        with self._steering_lock:
            self._announce_players()
            self._settled = {}
            for seat, device in self._seating.devices.items():
                if device in self._plugged:
                    self._settled[device] = seat
                else:
                    self._send(seat, self._steering[seat].hold_on(REPLUG_GRACE_S), NOT_SWEPT)
            for device in self._plugged:
                self._follow(device)
        if self._seating.deserted and not self._deserted and self._playing:
            self._commands.append(Command(MenuAction.PAUSE, min(self._seating.devices)))
        self._deserted = self._seating.deserted

    def _share_keyboard(self) -> None:
        keyboard, seating = self._keyboard, self._seating
        second_seat = seating.seat_of(keyboard.second)
        if second_seat is not None and seating.seat_of(keyboard.first) is None:
            seating.assign(second_seat, keyboard.first)  # whoever stays gets both halves
        keyboard.shared = seating.seat_of(keyboard.second) is not None
        keyboard.bindings = self.bindings_of(keyboard.first)

    def _announce_players(self) -> None:
        devices = self._seating.devices
        players = tuple(
            Player(
                seat,
                NO_ASSISTS
                if self._unassisted
                else preferences.in_force(self._settings, seat, devices[seat]),
                name=name,
                outfit=outfit,
            )
            for seat in sorted(devices)
            for name, outfit in [self._looks.get(seat, ("", PLAIN))]
        )
        if players == self.players:
            return
        for seat in self._steering.keys() - devices.keys():
            self._send(seat, *LIMP)  # so that the next to sit here inherits no grip
        self._steering = {seat: self._steering.get(seat) or Steering() for seat in devices}
        for player in players:
            self._steering[player.seat].assist(player.assists)
        self.players = players
        self._session.set_players(players)

    def _steer(self, seat: int, device: Device, reading: Reading) -> None:
        steering = self._steering[seat]
        if reading.faltering or not self._playing:
            grace = REPLUG_GRACE_S if reading.faltering else PAUSE_GRACE_S
            self._send(seat, steering.hold_on(grace), NOT_SWEPT)
            return
        # The press that won a seat is no holler.
        if Button.HOLLER in reading.buttons and device not in self._hollers:
            reading = reading._replace(buttons=reading.buttons - {Button.HOLLER})
        toggling = device.is_keyboard and self._settings.toggle_grip
        self._send(seat, *steering.follow(reading, self._now, toggling))

    def _send(self, seat: int, intent: Intent, swept: tuple[bool, bool]) -> None:
        if self._sent.get(seat, LIMP) != (intent, swept):
            self._sent[seat] = (intent, swept)
            self._session.steer(seat, intent, swept=swept)
