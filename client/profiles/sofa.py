"""Which profile has each place at this screen, and the settings that come with it."""

from collections.abc import Iterable, Mapping

from msgspec.structs import replace

from client.profiles.register import Profile, Register
from client.settings import SettingsFile
from levels import worlds
from protocol.plain_text import same_name
from protocol.progress import Chosen, Preferences

# The first player's count for the whole sofa. Assists and bindings are each player's own.
SHARED = (
    *("mouse_aim", "toggle_grip", "rumble", "rumble_strength", "race_best"),
    *("reduced_motion", "shake", "name_tags", "text_size"),
)
DEVICES = ("keys", "pad", "phone")
MAX_NEW_VISITORS = 64  # profiles made for phones in one sitting


class Sofa:
    def __init__(self, register: Register, settings_file: SettingsFile) -> None:
        self.seated: dict[int, Profile] = {}  # by the number of each player at this screen
        self.party_mode = False  # every level is open and no progress is saved, until the game ends
        self._register, self._file = register, settings_file
        self._applied: dict[int, tuple[Profile, Chosen[Preferences]]] = {}
        self._visitors: Mapping[int, str] = {}
        self._new_visitors = 0
        self._lent = False  # a phone took the first place, and its owner has not had it back
        self.follow([0])

    @property
    def lead(self) -> Profile:
        return self.seated[min(self.seated)]

    def at(self, place: int) -> Profile:
        """Whoever has that place, or the lead if it is empty."""
        return self.seated.get(place, self.lead)

    def available(self, given_up: int | None = None) -> list[Profile]:
        """Those that have no place, or have that one."""
        taken = [it for at, it in self.seated.items() if at != given_up]
        return [it for it in self._register.everyone if it not in taken]

    def receive(self, visitors: Mapping[int, str]) -> None:
        """Call before `follow`, with the name typed on each place's phone: that is its profile."""
        before, self._visitors = self._visitors, visitors
        if not (before or visitors):
            return
        self._lent |= 0 in visitors
        moved = {at for at, _name in before.items() ^ visitors.items()}
        for place in moved:
            self.seated.pop(place, None)
        for place in moved.intersection(visitors):
            name = visitors[place]
            known = next((it for it in self.available() if same_name(it.name, name)), None)
            self._new_visitors += known is None
            if known or self._new_visitors <= MAX_NEW_VISITORS:
                self._seat(place, known or self._register.create(name))

    def follow(self, places: Iterable[int]) -> None:
        """Call once a frame. A newcomer gets whoever had that place last, or a new profile."""
        wanted = sorted(places) or [0]
        self.seated = {at: it for at, it in self.seated.items() if at in wanted and not it.retired}
        for place in wanted:
            if place not in self.seated:
                self._seat(place, self._usual(place))
            self._apply(place)

    def sit(self, place: int, profile: Profile) -> None:
        """One who is in another place swaps with this one."""
        if place == 0 and place not in self._visitors:
            self._lent = False
        for other in [at for at, it in self.seated.items() if it is profile and at != place]:
            self._seat(other, self.seated[place])
        self._seat(place, profile)
        self.follow(self.seated)

    def remember_settings(self) -> None:
        """Call after any has been changed."""
        for place, profile in self.seated.items():
            if (now := self._in_force(place)) != profile.progress.preferences.value:
                self._register.prefer(profile, now)
                self._applied[place] = profile, profile.progress.preferences

    def keep_bindings(self, place: int, text: str) -> None:
        self._register.prefer(self.seated[place], replace(self._in_force(place), bindings=text))

    def clears_wanted(self, world: int) -> int:
        """A world that is open to anyone here is open to all."""
        here = filter(None, [*self.seated.values(), self._displaced])
        each = (worlds.clears_wanted(world, it.career.levels) for it in here)
        return 0 if self.party_mode else min(each)

    @property
    def _displaced(self) -> Profile | None:
        """The owner, while they have lent their place and have no other."""
        return next(filter(self._is_owner, self.available()), None) if self._lent else None

    def _is_owner(self, profile: Profile) -> bool:
        """This computer's own player, who has the first place as the game opens."""
        return profile.id == self._file.values.sofa.get("1")

    def _usual(self, place: int) -> Profile:
        ids, free = self._file.values.sofa, self.available()
        usual = (it for it in free if it.id == ids.get(str(place + 1)))
        # Only the first player takes up any profile: a visitor must not play as somebody else.
        return (
            self._displaced
            or next(usual, None)
            or (free[0] if free and not self.seated else self._register.create())
        )

    def _seat(self, place: int, profile: Profile) -> None:
        self.seated[place], settings = profile, self._file.values
        if place in self._visitors:
            return
        if self._lent and (place == 0 or self._is_owner(profile)):
            self._lent = not (place == 0 and self._is_owner(profile))
        elif settings.sofa.get(str(place + 1)) != profile.id:
            settings.sofa = settings.sofa | {str(place + 1): profile.id}
            self._file.save()

    def _in_force(self, place: int) -> Preferences:
        settings, own = self._file.values, self.seated[place].progress.preferences.value
        shared = {it: getattr(settings if self._sets_all(place) else own, it) for it in SHARED}
        keys, pad, phone = (settings.assists.get(f"{it}{place + 1}") for it in DEVICES)
        return Preferences(**shared, keys=keys, pad=pad, phone=phone, bindings=own.bindings)

    def _sets_all(self, place: int) -> bool:
        """A visitor must not undo the owner's reduced motion."""
        if self._lent:
            return self._is_owner(self.seated[place])
        return place == min(self.seated) and place not in self._visitors

    def _apply(self, place: int) -> None:
        profile, settings = self.seated[place], self._file.values
        chosen, before = profile.progress.preferences, self._applied.get(place)
        self._applied[place] = profile, chosen
        if before == (profile, chosen) or chosen.value == self._in_force(place):
            return
        if before is None and not chosen.at:  # it has chosen none, so it takes what it finds
            self._register.prefer(profile, self._in_force(place))
            return
        for name in SHARED if self._sets_all(place) else ():
            setattr(settings, name, getattr(chosen.value, name))
        theirs = {f"{it}{place + 1}": getattr(chosen.value, it) for it in DEVICES}
        settings.assists = {key: it for key, it in (settings.assists | theirs).items() if it}
        self._file.save()
