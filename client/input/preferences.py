"""Which assists each player at this screen has: their own choice, or the usual for their device."""

from msgspec.structs import replace

from client.input.device import Device
from client.settings import Settings
from protocol.assists import NO_ASSISTS, Assists

LIGHT_SMOOTHING, STRONG_SMOOTHING = 0.35, 0.8
FOR_A_PAD = Assists(aim_smoothing=LIGHT_SMOOTHING, cat_after=6)
FOR_KEYS = replace(FOR_A_PAD, grab=True)  # to make up for aiming in eight directions
USUAL = {"keys": FOR_KEYS, "pad": FOR_A_PAD, "phone": replace(FOR_KEYS, auto_grab=True)}


def profile(seat: int, device: Device) -> str:
    """Two pads of one model cannot be told apart, so a player is known by their place."""
    return f"{device.kind}{seat + 1}"


def chosen(settings: Settings, seat: int, device: Device) -> Assists:
    return settings.assists.get(profile(seat, device), USUAL[device.kind])


def pointless(device: Device) -> tuple[str, ...]:
    """The fields of Assists that would do nothing on this device."""
    if device.kind == "pad":
        return ()
    swept = device.is_keyboard and all(device.read().swept)
    return ("binary_triggers", "aim_smoothing") if swept else ("binary_triggers",)


def in_force(settings: Settings, seat: int, device: Device) -> Assists:
    assists = chosen(settings, seat, device)
    for field in pointless(device):
        assists = replace(assists, **{field: getattr(NO_ASSISTS, field)})
    return assists
