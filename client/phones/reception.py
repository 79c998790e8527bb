"""The phones at this screen: who each is, when it has a seat, and what its page shows."""

import time
from collections import deque
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial

from msgspec.structs import replace

from client.input import preferences
from client.input.couch import Couch
from client.phones.phone import Phone
from client.profiles.sofa import Sofa
from client.session.phone_line import Caller, PhoneLine, Way
from client.settings import Settings
from protocol import phones
from protocol.assists import Assists
from protocol.errors import ProtocolError
from protocol.phones import Dismissed, FromPage, GetUp, Hello, SetAutoGrab, Stage, Touch, View
from protocol.plain_text import plain_name, same_name

MAX_UNREAD = 2000  # messages, while the window is held up
OFFERED_NAMES = 6
FORGET_S = 20.0  # of silence. A relay has hung up by then, so the page will say hello again.


@dataclass
class _Guest:
    phone: Phone
    caller: Caller | None = None
    heard: float = 0.0
    plugged: bool = False
    asking: bool = False  # for a seat
    shown: View | None = None


class Reception:
    """For the window's thread, but for `_hear` and `_feel`."""

    def __init__(
        self,
        line: PhoneLine,
        couch: Couch,
        sofa: Sofa,
        settings: Settings,
        choose_assists: Callable[[int, Assists], None],
    ) -> None:
        self._line, self._couch, self._sofa = line, couch, sofa
        self._settings, self._choose_assists = settings, choose_assists
        self._guests: dict[str, _Guest] = {}  # by token
        self._callers: dict[Caller, _Guest] = {}
        self._unread: deque[tuple[Caller, FromPage]] = deque(maxlen=MAX_UNREAD)

    @property
    def way(self) -> Way | None:
        return self._line.way

    @property
    def failed(self) -> bool:
        return self._line.failed

    @property
    def names(self) -> dict[int, str]:
        """What each phone that has a place here calls its player."""
        devices = self._couch.devices.items() if self._guests else ()
        return {place: it.name for place, it in devices if isinstance(it, Phone)}

    def welcome(self, alone_too: bool = False) -> None:
        """In a room there is a relay already. Anywhere else, one is started only if `alone_too`."""
        self._line.open(self._hear, alone_too)

    def close(self) -> None:
        """Sends every phone away. The code that they had stops working."""
        for guest in self._guests.values():
            guest.phone.tell(Dismissed("closed"))
            self._couch.dismiss(guest.phone)
            self._unplug(guest)
        self._guests, self._callers = {}, {}
        self._unread.clear()
        self._line.close()

    def follow(self) -> None:
        """Call once a frame, before the devices' commands are taken."""
        for _ in range(len(self._unread)):
            caller, message = self._unread.popleft()
            if isinstance(message, Hello):
                self._greet(caller, message)
            elif guest := self._callers.get(caller):
                self._obey(guest, message)
        now = time.perf_counter()
        for token, guest in list(self._guests.items()):
            if now - guest.heard > phones.QUIET_S:
                self._unplug(guest)
                if now - guest.heard > FORGET_S and not self._has_place(guest):
                    self._forget(token)
            else:
                self._plug(guest)
                if guest.asking:
                    guest.asking = not self._couch.seat_at_once(guest.phone)

    def show(self, seats: Mapping[int, int]) -> None:
        """`seats` has the seat in the run of each place. Call once a frame."""
        if (way := self._line.way) is None:
            return  # our relay is starting again, and the pages must go on waiting for it
        for guest in self._callers.values():
            if (view := self._view(guest, way, seats)) != guest.shown:
                guest.shown, guest.phone.auto_grab = view, view.auto_grab
                guest.phone.tell(view)

    def _hear(self, caller: Caller, text: str) -> None:
        """On the session's thread, so that a thumb never waits for a frame."""
        try:
            message = phones.decode(text) if text else None
        except ProtocolError:
            return
        if not (message is None or isinstance(message, Touch)):
            self._unread.append((caller, message))
        elif guest := self._callers.get(caller):
            self._feel(caller, guest, message)

    def _feel(self, caller: Caller, guest: _Guest, touch: Touch | None) -> None:
        """With no touch, it has hung up."""
        phone = guest.phone
        before, phone.touch = phone.touch, touch
        if touch:
            guest.heard = time.perf_counter()
        if touch != before:
            self._couch.hurry(phone)
            if (touch.held if touch else ()) != (before.held if before else ()):
                self._unread.append((caller, touch or Touch()))

    def _greet(self, caller: Caller, hello: Hello) -> None:
        name = plain_name(hello.name)
        if (known := self._callers.get(caller)) and known is not self._guests.get(hello.token):
            return  # one call is one phone
        if (guest := self._take_over(hello.token, name) or self._guests.get(hello.token)) is None:
            if len(self._guests) >= phones.MAX_PHONES:
                self._line.tell(caller, Dismissed("crowded"))
                return
            guest = _Guest(Phone(hello.token, self._couch))
        self._guests[hello.token] = guest
        if guest.caller not in (None, caller) and guest.caller.uplink is caller.uplink:
            guest.phone.tell(Dismissed("replaced"))  # by another tab
        self._rebind(guest, caller)
        guest.heard, guest.shown = time.perf_counter(), None
        if name:
            guest.phone.name, guest.asking = name, True
            self.welcome(alone_too=True)  # it stays a controller when the room ends

    def _take_over(self, token: str, name: str) -> _Guest | None:
        """A phone that scans the code again may be in a new browser, which has a new token."""
        if (newcomer := self._guests.get(token)) and self._has_place(newcomer):
            return None
        for old_token, guest in self._guests.items():
            if self._has_place(guest) and not guest.plugged and same_name(guest.phone.name, name):
                if newcomer:
                    self._forget(token)
                return self._guests.pop(old_token)
        return None

    def _has_place(self, guest: _Guest) -> bool:
        return guest.phone in self._couch.devices.values()

    def _forget(self, token: str) -> None:
        self._unplug(guest := self._guests.pop(token))
        self._rebind(guest, None)

    def _rebind(self, guest: _Guest, caller: Caller | None) -> None:
        """A new table each time, since the session's thread reads it."""
        callers = {key: it for key, it in self._callers.items() if it is not guest}
        guest.caller = caller
        if caller:
            callers[caller], guest.phone.tell = guest, partial(self._line.tell, caller)
        self._callers = callers

    def _obey(self, guest: _Guest, message: FromPage) -> None:
        phone, place = guest.phone, self._couch.seat_of(guest.phone)
        if isinstance(message, GetUp):
            guest.asking = False
            self._couch.dismiss(phone)
        elif place is not None and isinstance(message, Touch):
            phone.hold(message.held)
        elif place is not None and isinstance(message, SetAutoGrab):
            chosen = preferences.chosen(self._settings, place, phone)
            if chosen.auto_grab != message.on:
                self._choose_assists(place, replace(chosen, auto_grab=message.on))

    def _plug(self, guest: _Guest) -> None:
        if not guest.plugged:
            guest.plugged = True
            self._couch.plug(guest.phone)

    def _unplug(self, guest: _Guest) -> None:
        if guest.plugged:
            guest.phone.hold(())
            guest.plugged, guest.phone.touch = False, None
            self._couch.unplug(guest.phone)

    def _view(self, guest: _Guest, way: Way, seats: Mapping[int, int]) -> View:
        couch, homes = self._couch, tuple(home.url for home in way.homes)
        place = next((at for at, it in couch.devices.items() if it is guest.phone), None)
        if place is None:
            names = tuple(it.name for it in self._sofa.available(couch.stand_in)[:OFFERED_NAMES])
            return View("queueing" if guest.asking else "naming", homes, names=names)
        stage: Stage = "playing" if couch.playing else "typing" if couch.field else "menu"
        player = next(it for it in couch.players if it.seat == place)
        auto_grab, seat = player.assists.auto_grab, seats.get(place)
        return View(stage, homes, player.name, seat, auto_grab, couch.unassisted)
