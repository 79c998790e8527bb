"""The bindings of each player at this screen, read from their profiles and written back."""

from typing import NamedTuple

from client.input import binding_text
from client.input.bindings import USUAL, Bindings
from client.profiles.register import Profile
from client.profiles.sofa import Sofa
from client.words import _
from protocol.progress import MAX_BINDINGS


class _Read(NamedTuple):
    text: str
    bindings: Bindings
    unreadable: bool


class Binder:
    def __init__(self, sofa: Sofa) -> None:
        self.notices: list[str] = []
        self._sofa = sofa
        self._read: dict[Profile, _Read] = {}

    @property
    def in_force(self) -> dict[int, Bindings]:
        """By place."""
        return {place: self._of(profile).bindings for place, profile in self._sofa.seated.items()}

    def is_unreadable(self, place: int) -> bool:
        return self._of(self._sofa.seated[place]).unreadable

    def keep(self, place: int, bindings: Bindings) -> None:
        """Beside unreadable ones, a change lasts until the game ends."""
        profile, text = self._sofa.seated[place], binding_text.encoded(bindings)
        read = self._of(profile)
        if read.unreadable:
            self._read[profile] = read._replace(bindings=bindings)
        elif len(text) > MAX_BINDINGS:
            self.notices.append(_("That is more than a profile can hold. Reset some controls."))
        else:
            self._sofa.keep_bindings(place, text)

    def forget(self, place: int) -> None:
        """Even unreadable ones, so ask first."""
        self._sofa.keep_bindings(place, "")

    def _of(self, profile: Profile) -> _Read:
        text = profile.progress.preferences.value.bindings
        if profile not in self._read or self._read[profile].text != text:
            try:
                self._read[profile] = _Read(text, binding_text.decoded(text), False)
            except binding_text.UnreadableError as error:
                self._read[profile] = _Read(text, USUAL, True)
                outcome = _("They are left as they are, and the usual ones stand in.")
                self.notices.append(f"{_(str(error)).format(name=profile.name)} {outcome}")
        return self._read[profile]
