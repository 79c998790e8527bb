"""Who sits where: the rules for joining, leaving and unplugging. They are handed the time."""

from client.input.device import Device
from protocol.vocabulary import MAX_SEATS

OFFER_S = 5.0  # long enough to read the card, short enough that a knocked pad is soon forgotten
UNPLUGGED_WAIT_S = 60.0  # time to find a cable or change a battery


class Seating:
    def __init__(self, keyboard: Device) -> None:
        self.devices = {0: keyboard}  # a waiting seat still lists the pad that it lost
        self.most = MAX_SEATS  # past which nobody more may join
        self._deadlines: dict[int, float] = {}  # of waiting seats, the longest wait first
        self._offers: dict[Device, float] = {}  # when each lapses, the newest last
        # A keyboard that has not played yet only keeps the seat warm for the first pad.
        self._stand_in: Device | None = keyboard

    def seat_of(self, device: Device | None) -> int | None:
        for seat, seated in self.devices.items():
            if seated is device and seat not in self._deadlines:
                return seat
        return None

    def waiting_seconds(self, seat: int, now: float) -> float | None:
        """None while the seat has its device. The last seat waits on at zero."""
        return max(0.0, self._deadlines[seat] - now) if seat in self._deadlines else None

    @property
    def deserted(self) -> bool:
        """Every seat has lost its pad."""
        return len(self._deadlines) == len(self.devices)

    @property
    def kept_warm(self) -> int | None:
        return self.seat_of(self._stand_in)

    @property
    def has_room(self) -> bool:
        return self._free_seat() is not None

    @property
    def offer(self) -> tuple[int, Device] | None:
        seat = self._free_seat()
        return (seat, next(reversed(self._offers))) if self._offers and seat is not None else None

    def press(self, device: Device, now: float, in_play: bool) -> None:
        """A button went down. Only a press in play can add a player."""
        if self.seat_of(device) is None:
            self._find_seat(device, now, in_play)
        if in_play and device.is_keyboard:
            self._stand_in = None

    def _find_seat(self, device: Device, now: float, in_play: bool) -> None:
        kept_warm, free = self.kept_warm, self._free_seat()
        if (own := self._seat_waiting_for(device)) is not None:
            self.assign(own, device)
        elif self.deserted:
            self.assign(min(self.devices), device)
            self._stand_in = device if device.is_keyboard else None
        elif kept_warm is not None and not device.is_keyboard:
            self.assign(kept_warm, device)
            self._stand_in = None
        elif in_play and free is not None:
            if device in self._offers:
                self.assign(free, device)
            else:
                self._offers[device] = now + OFFER_S

    def admit(self, device: Device) -> None:
        """Seats it at once, beside whoever is there."""
        if (seat := self._free_seat()) is not None:
            self.assign(seat, device)
            self._stand_in = None

    def seat_at_once(self, device: Device, now: float) -> bool:
        """For a device whose player has already said that they mean it. False if none is free."""
        self._offers[device] = now
        self.press(device, now, in_play=True)
        self._offers.pop(device, None)
        return self.seat_of(device) is not None

    def dismiss(self, device: Device, keyboard: Device) -> None:
        """If it has the last seat, the keyboard keeps that warm again."""
        for seat in [seat for seat, seated in self.devices.items() if seated is device]:
            self.leave(seat)
            if seat in self.devices:
                self.assign(seat, keyboard)
                self._stand_in = keyboard

    def assign(self, seat: int, device: Device) -> None:
        self.devices[seat] = device
        self._deadlines.pop(seat, None)
        self._offers.pop(device, None)

    def plug(self, device: Device) -> None:
        if (seat := self._seat_waiting_for(device)) is not None:
            self.assign(seat, device)

    def unplug(self, device: Device, now: float) -> None:
        self._offers.pop(device, None)
        if (seat := self.seat_of(device)) is not None:
            self._deadlines[seat] = now + UNPLUGGED_WAIT_S

    def leave(self, seat: int) -> None:
        """The last seat stays, since a level needs somebody in it."""
        if seat in self.devices and len(self.devices) > 1:
            del self.devices[seat]
            self._deadlines.pop(seat, None)

    def withdraw_offers(self) -> None:
        self._offers.clear()

    def expire(self, now: float) -> None:
        self._offers = {device: end for device, end in self._offers.items() if now < end}
        for seat in [seat for seat, end in self._deadlines.items() if now >= end]:
            self.leave(seat)

    def _seat_waiting_for(self, device: Device) -> int | None:
        # A pad comes back as a new instance, so its model is all there is to know it by.
        seats = (seat for seat in self._deadlines if self.devices[seat].model == device.model)
        return next(seats, None)

    def _free_seat(self) -> int | None:
        if len(self.devices) >= self.most:
            return None
        return next((seat for seat in range(MAX_SEATS) if seat not in self.devices), None)
