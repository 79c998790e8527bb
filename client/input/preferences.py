"""Which assists each player at this screen has: their own choice, or the usual for their device."""

from msgspec.structs import replace

from client.input.device import Device
from client.settings import Settings
from protocol.assists import Assists

LIGHT_SMOOTHING, STRONG_SMOOTHING = 0.35, 0.8
FOR_A_PAD = Assists(aim_smoothing=LIGHT_SMOOTHING, cat_after=6)
FOR_KEYS = replace(FOR_A_PAD, grab=True)  # to make up for aiming in eight directions
USUAL = {"keys": FOR_KEYS, "pad": FOR_A_PAD, "phone": replace(FOR_KEYS, auto_grab=True)}


def profile(seat: int, device: Device) -> str:
    """Two pads of one model cannot be told apart, so a player is known by their place."""
    return f"{device.kind}{seat + 1}"


def chosen(settings: Settings, seat: int, device: Device) -> Assists:
    return settings.assists.get(profile(seat, device), USUAL[device.kind])


def pointless(device: Device) -> frozenset[str]:
    """The fields of Assists that would do nothing on this device."""
    swept = device.is_keyboard and all(device.read().swept)
    return frozenset(["binary_triggers"] * (device.kind != "pad") + ["aim_smoothing"] * swept)


def in_force(settings: Settings, seat: int, device: Device) -> Assists:
    off = {field: getattr(Assists(), field) for field in pointless(device)}
    return replace(chosen(settings, seat, device), **off)
