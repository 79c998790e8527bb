"""The profiles on this machine. A change shows at once, and reaches the disk behind the scenes."""

import time
from collections import deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import lru_cache, partial
from pathlib import Path

from client.profiles import rewards
from client.profiles.career import Career
from client.profiles.nicknames import nickname
from client.profiles.rewards import Reward
from client.words import _
from db import saves
from db.clerk import Clerk
from db.errors import ForeignError, UnusableError
from levels.files import data_folder
from protocol import seals
from protocol.outfits import Outfit
from protocol.plain_text import plain_name
from protocol.progress import Chosen, Counts, Preferences, Progress

REREAD_S = 3.0  # for what another window has saved

Change = Callable[[Progress], Progress]

_shown = lru_cache(64)(plain_name)  # as every frame asks


class Profile:
    """Any thread may read it."""

    def __init__(self, secret: str) -> None:
        self.secret = secret
        self.id = seals.public_key(secret)[:16]  # which is safe to write in the settings
        self.career = Career(Progress())
        self.retired = False

    @property
    def progress(self) -> Progress:
        return self.career.progress

    @property
    def name(self) -> str:
        return _shown(self.progress.name.value) or _("Somebody")

    @property
    def outfit(self) -> Outfit:
        return self.progress.outfit.value.known()


class Register:
    """For the window's thread. It never raises for the state of the disk, but adds to `notices`."""

    def __init__(self) -> None:
        """Waits until the saves have been read."""
        self.path: Path = data_folder() / "saves.db"
        self.notices: list[str] = []
        self.changed: Callable[[], None] = lambda: None  # on any thread, once something is saved
        self._profiles: dict[str, Profile] = {}  # by secret, the oldest first
        self._unsaved: deque[Future[None]] = deque()
        self._reading: Future[dict[str, saves.Saved]] | None = None
        self._read_at = time.monotonic()
        self._device: str | None = None
        with suppress(OSError):  # opening the file will say so
            self.path.parent.mkdir(parents=True, exist_ok=True)
        self.clerk = Clerk(self.path)
        self.clerk.start()
        try:
            self.clerk.opened.result()
            self._device = self.clerk.ask(saves.device).result()
            self._take(self.clerk.ask(saves.everyone).result())
            if self.clerk.ask(saves.any_damaged).result():
                text = _(
                    "A profile in {file} is damaged, and is left as it is. "
                    "Importing an export of it brings it back."
                )
                self.notices.append(text.format(file=self.path))
        except ForeignError as error:
            text = _(
                "{file} cannot be used: {reason}. It is left as it is, "
                "and new progress lasts until you quit."
            )
            self.notices.append(text.format(file=self.path, reason=error))
        except UnusableError as error:
            self._take(saves.glimpse(self.path))
            self._warn(str(error))
        self._troubled = bool(self.clerk.trouble)

    @property
    def everyone(self) -> list[Profile]:
        return [it for it in list(self._profiles.values()) if not it.retired]

    def create(self, name: str = "") -> Profile:
        """With no name, it is given one."""
        chosen = Chosen("").then(name) if (name := plain_name(name)) else Chosen(nickname(), 1)
        return self.adopt(seals.new_secret(), Progress(name=chosen))

    def adopt(self, secret: str, progress: Progress) -> Profile:
        """Adds to the profile with this secret, which may be new here, or retired."""
        profile = self._profile(secret)
        self.absorb(profile, progress)
        if profile.retired:
            self.retire(profile, False)
        return profile

    def retire(self, profile: Profile, retired: bool = True) -> None:
        profile.retired = retired
        self.save(partial(saves.retire, profile.secret, retired))

    @property
    def retired(self) -> list[Profile]:
        return [it for it in self._profiles.values() if it.retired]

    def rename(self, profile: Profile, name: str) -> None:
        chosen = profile.progress.name.then(plain_name(name) or nickname())
        self.absorb(profile, Progress(name=chosen))

    def wear(self, profile: Profile, outfit: Outfit) -> None:
        self.absorb(profile, Progress(outfit=profile.progress.outfit.then(outfit)))

    def prefer(self, profile: Profile, preferences: Preferences) -> None:
        self.absorb(profile, Progress(preferences=profile.progress.preferences.then(preferences)))

    def absorb(self, profile: Profile, more: Progress) -> list[Reward]:
        """Returns whatever that has earned."""
        merge = partial(Progress.merged, other=more)
        self.save(partial(saves.change, profile.secret, merge))
        return self.show(profile, merge)

    def count(self, profile: Profile, more: Counts) -> list[Reward]:
        """The file adds it to its own count, which a second window may have raised."""

        async def add() -> None:
            device = await saves.device()
            await saves.change(profile.secret, lambda it: it.counted(device, more))

        self.save(add)
        device = self._device
        return self.show(profile, lambda it: it.counted(device, more)) if device else []

    def show(self, profile: Profile, change: Change) -> list[Reward]:
        """Changes only what is in memory. Returns whatever that has earned."""
        if (progress := change(profile.progress)) == profile.progress:
            return []
        had, profile.career = set(rewards.earned(profile.career)), Career(progress)
        return [it for it in rewards.earned(profile.career) if it not in had]

    def save(self, job: Callable[[], Awaitable[None]]) -> Future[None]:
        """The future is done once the job is on disk, with every earlier one."""
        self._unsaved.append(saved := self.clerk.insist(object(), job))
        self._reading = None  # which would be older than this
        saved.add_done_callback(lambda _saved: self.changed())
        return saved

    @property
    def last_save(self) -> Future[None]:
        """Straight after a change: done once that is on disk."""
        return self._unsaved[-1]

    def poll(self, reread: bool) -> None:
        """Call once a frame."""
        while self._unsaved and self._unsaved[0].done():
            self._unsaved.popleft()
        if bool(trouble := self.clerk.trouble) != self._troubled:
            self._troubled = bool(trouble)
            self._warn(trouble) if trouble else self.notices.append(
                _("Your progress is being saved again.")
            )
        if self._reading and self._reading.done():
            reading, self._reading = self._reading, None
            if not reading.exception():
                self._take(reading.result())
        elif reread and not self._unsaved and time.monotonic() > self._read_at + REREAD_S:
            self._read_at, self._reading = time.monotonic(), self.clerk.ask(saves.everyone)

    def close(self) -> None:
        self.clerk.close()

    def _profile(self, secret: str) -> Profile:
        if secret not in self._profiles:
            self._profiles[secret] = Profile(secret)
        return self._profiles[secret]

    def _take(self, saved: dict[str, saves.Saved]) -> None:
        for secret, (progress, retired) in saved.items():
            profile = self._profile(secret)
            profile.retired = retired
            if progress != profile.progress:
                profile.career = Career(profile.progress.merged(progress))

    def _warn(self, reason: str) -> None:
        text = _(
            "{file} cannot be saved ({reason}). What it holds is safe, and the game keeps trying."
        )
        self.notices.append(text.format(file=self.path, reason=reason))
