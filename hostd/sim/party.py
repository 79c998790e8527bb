"""Who is playing: joining and leaving, dying and coming back."""

from collections.abc import Callable, Mapping, Sequence
from typing import overload

from hostd.sim import spawning, tuning
from hostd.sim.character import Character, Member
from hostd.sim.grips import Grips
from hostd.sim.hazards import Hazards
from hostd.sim.physics import Physics
from hostd.sim.progress import Progress
from levels.schema import Level
from protocol.assists import Assists
from protocol.packets import Event
from protocol.vocabulary import Button, Cause, EventKind, Intent


class Party:
    def __init__(
        self,
        physics: Physics,
        level: Level,
        grips: Grips,
        hazards: Hazards,
        progress: Progress,
        events: list[Event],
    ) -> None:
        self.members: dict[int, Member] = {}  # in the order of their seats, as is the next
        self.living: dict[int, Character] = {}
        self.on_parting: list[Callable[[int, int, bool], None]] = []  # as Behaviour.parting
        self.on_wipe: list[Callable[[int], None]] = []
        self.on_appearing: list[Callable[[int], None]] = []  # told the seat
        self.one_life = False  # so nobody comes back, and a statue is as mortal as anyone
        # From a checkpoint to where it is safe to appear. Told by how many ticks a return is
        # overdue, it may put that off with None. With no count, it must answer.
        self.refuge: Callable[[complex, int | None], complex | None] = lambda point, _: point
        self._dooms: dict[int, Cause] = {}
        self._hazards = hazards
        self._physics, self._level, self._grips = physics, level, grips
        self._progress, self._events = progress, events

    def join(self, seat: int, member: Member, at: complex | None) -> None:
        self.members = dict(sorted({**self.members, seat: member}.items()))
        self._progress.note_help(*member.assists.names)
        self._appear(seat, EventKind.JOIN, at)

    def leave(self, seat: int, clock: int) -> None:
        if seat in self.living:
            self._vanish(seat, clock)
        self._tell(EventKind.LEAVE, seat, self.members.pop(seat).fell_at)

    def set_assists(self, seat: int, assists: Assists) -> None:
        self.members[seat].assists = assists
        self._progress.note_help(*assists.names)
        if seat in self.living:
            self.living[seat].set_assists(assists)

    def set_frozen(self, seat: int, frozen: bool) -> None:
        self.members[seat].frozen = frozen
        if seat in self.living:
            self.living[seat].set_frozen(frozen)

    def embody(self, seat: int, at: complex, hands: Sequence[complex]) -> Character:
        character = Character(self._physics, seat, at, hands)
        character.set_assists(self.members[seat].assists)
        character.set_frozen(self.members[seat].frozen)
        self.living = dict(sorted({**self.living, seat: character}.items()))
        self._grips.admit(character)
        return character

    def presses(self, intents: Mapping[int, Intent]) -> set[tuple[int, Button]]:
        """The buttons that have gone down since the last tick."""
        pressed: set[tuple[int, Button]] = set()
        for seat, member in self.members.items():
            if (buttons := intents[seat].buttons) != member.buttons and not member.frozen:
                pressed.update((seat, button) for button in buttons - member.buttons)
                member.buttons = buttons
        return pressed

    @overload
    def safe_place(self, seat: int) -> complex: ...
    @overload
    def safe_place(self, seat: int, overdue: int | None) -> complex | None: ...
    def safe_place(self, seat: int, overdue: int | None = None) -> complex | None:
        """Where that player would come back now. Only a return that is due can be put off."""
        point = self.refuge(self._progress.respawn_point(seat, self.members[seat]), overdue)
        if point is None:
            return None
        return spawning.place_near(self._physics, self._level.bounds, point)

    def doom(self, seat: int, cause: Cause) -> None:
        """Kills that player in this tick, if they can be hurt."""
        self._dooms.setdefault(seat, cause)

    def suffer(self, presses: set[tuple[int, Button]], clock: int) -> None:
        hazards, dooms, self._dooms = self._hazards, self._dooms, {}
        for character in [*self.living.values()]:
            seat, immune = character.seat, character.frozen and not self.one_life
            if immune and character.tangible and hazards.loses(character):
                self._vanish(seat, clock, moved=True)
                self._appear(seat, EventKind.RESPAWN)
                continue
            cause = None
            if character.tangible and not immune:
                cause = None if character.flying else dooms.get(seat)
                cause = hazards.cause_of_death(character) if cause is None else cause
            elif self.one_life and dooms.get(seat) is Cause.TIDE:  # or a barrel would always win
                cause = Cause.TIDE
            if cause is None and presses and (seat, Button.RESPAWN) in presses:
                cause = Cause.GAVE_UP
            if cause is not None:
                self._kill(character, cause, clock)
            elif bump := self._physics.bumps.get(character.head):
                self._tell(EventKind.IMPACT, seat, bump.at, speed=bump.speed)

    def revive(self, clock: int) -> None:
        if len(self.living) < len(self.members) and not self.one_life:
            for seat, member in self.members.items():
                if seat not in self.living and clock >= member.returns_at:
                    self._appear(seat, EventKind.RESPAWN, overdue=clock - member.returns_at)

    def _kill(self, character: Character, cause: Cause, clock: int) -> None:
        seat, head = character.seat, character.head
        bump = self._physics.bumps.get(head)
        self._vanish(seat, clock)
        self.members[seat].returns_at = clock + tuning.RESPAWN_TICKS
        self._progress.count_death()
        self._tell(
            EventKind.DEATH, seat, head.at, cause, bump.speed if bump else abs(head.velocity)
        )
        if all(other.frozen for other in self.living.values()):
            self._events.append(Event(EventKind.WIPE, x=head.at.real, y=head.at.imag))
            for tell in self.on_wipe:
                tell(clock)

    def _appear(
        self, seat: int, kind: EventKind, at: complex | None = None, overdue: int | None = None
    ) -> None:
        if at is None and (at := self.safe_place(seat, overdue)) is None:
            return
        self.embody(seat, at, spawning.hands_beside(self._physics, at))
        for tell in self.on_appearing:
            tell(seat)
        self._tell(kind, seat, at)

    def _vanish(self, seat: int, clock: int, moved: bool = False) -> None:
        for tell in self.on_parting:
            tell(seat, clock, moved)
        character = self.living.pop(seat)
        self.members[seat].fell_at = character.head.at
        self._grips.dismiss(character, clock)
        character.remove()

    def _tell(
        self, kind: EventKind, seat: int, at: complex, detail: int = 0, speed: float = 0.0
    ) -> None:
        self._events.append(Event(kind, seat, detail, at.real, at.imag, speed))
