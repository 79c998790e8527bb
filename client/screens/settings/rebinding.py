"""The cards that change a binding: which one, what to, and what to do about a clash."""

from functools import partial

from client.input.actions import STICKS, Action, Input
from client.input.bindings import MOST_ALTERNATES, Job, is_needed, suits
from client.input.listener import Listener
from client.render.canvas import Canvas
from client.render.colours import BLUE, PENCIL, RED
from client.render.sketch import straight, stroke_mark
from client.screens.kit.card import Card
from client.screens.kit.menu import Entry
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting, paragraph
from client.screens.settings.devices import Remappable
from client.words import _

LISTEN_S = 5.0  # a pad's every button is an answer, so waiting is its way to cancel
TEXT_WIDTH, FUSE = 680.0, 520.0


class DeviceCard(Card):
    """It goes if its device changes hands, so that nothing is written to another's profile."""

    def __init__(self, device: Remappable, title: str, body_height: float) -> None:
        super().__init__(device.game, title, body_height)
        self._device, self._owner = device, device.owner

    def refresh(self) -> None:
        super().refresh()
        if self._device.owner is not self._owner:
            self.back()


class ActionCard(DeviceCard):
    name = "action"

    def __init__(self, device: Remappable, action: Action) -> None:
        self._job = Job(device.device, action)
        super().__init__(device, device.title_of(self._job), 60)

    def entries(self) -> list[Entry]:
        device, job = self._device, self._job
        names = {it: device.name(it) for it in device.bindings.inputs(job)}
        change = [
            Entry(_("Change {key}").format(key=name), partial(self._listen, it))
            for it, name in names.items()
        ]
        add = Entry(_("Add another") if names else _("Choose one"), partial(self._listen, None))
        most = 1 if job.action in STICKS else MOST_ALTERNATES
        spare = len(names) > 1 or not is_needed(job)
        remove = [
            Entry(_("Remove {key}").format(key=name), partial(self._remove, it))
            for it, name in names.items()
            if spare
        ]
        return [*change, *[add] * (len(names) < most), *remove, Entry(_("Back"), self.back)]

    def _listen(self, old: Input | None) -> None:
        self.back()
        self.game.cover(ListenCard(self._device, self._job, old))

    def _remove(self, old: Input) -> None:
        self.back()
        if without := self._device.bindings.unbound(self._job, old):
            self._device.keep(without)

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(fitting(self._device.title, 38, TEXT_WIDTH, BLUE), top + 10j)


class ListenCard(DeviceCard):
    name = "listening"

    def __init__(self, device: Remappable, job: Job, old: Input | None) -> None:
        super().__init__(device, device.title_of(job), 240)
        self._job, self._old = job, old
        self._listener = self.game.controls.listener = Listener(job)
        self._refusal, self._until = "", LISTEN_S

    def entries(self) -> list[Entry]:
        return [Entry(_("Cancel"), self.back)]

    def close(self) -> None:
        self.game.controls.listener = None

    def refresh(self) -> None:
        super().refresh()
        if self.game.screen is not self:
            return
        device, job = self._device, self._job
        heard, self._listener.heard = self._listener.heard, None
        if heard and suits(job, heard):
            self.back()
            if device.bindings.rivals(job, heard):
                self.game.cover(ClashCard(device, job, heard, self._old))
            elif bound := device.bindings.bound(job, heard, self._old):
                device.keep(bound)
        elif heard:
            refusal = _("{key} has a job that cannot change. Press another.")
            self._refusal = refusal.format(key=device.name(heard))
            self._until = self.age + LISTEN_S
        elif self.age > self._until:
            self.back()

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        if self._device.pad is None:
            request = _("Press a key or a mouse button.")
        else:
            request = _("Push a stick.") if self._job.action in STICKS else _("Press a button.")
        ink = RED if self._refusal else BLUE
        canvas.put(paragraph(self._refusal or request, 46, TEXT_WIDTH, 3, ink), top + 70j)
        start, left = top + 185j - FUSE / 2, max(0.0, self._until - self.age) / LISTEN_S
        canvas.put(stroke_mark(straight(start, start + FUSE * left + 1), RED, (8, 8)))

    def paint_prompts(
        self, canvas: Canvas, at: complex = 0j, back: bool = True, width: float = 560.0
    ) -> None:
        canvas.put(fitting(_("To cancel, press Esc or wait"), 32, TEXT_WIDTH, PENCIL), at)


class ClashCard(DeviceCard):
    name = "clash"

    def __init__(self, device: Remappable, job: Job, pressed: Input, old: Input | None) -> None:
        super().__init__(device, _("Already taken"), 260)
        bindings = device.bindings
        self._swapped = swapped = bindings.bound(job, pressed, old)
        rival = bindings.rivals(job, pressed)[0]
        words = {"key": device.name(pressed), "action": device.title_of(rival)}
        self._traded = old is not None
        if swapped is None:
            text = _("{key} is all that “{action}” has. Give it another one first.")
        elif old:
            text = _("{key} is used for “{action}”, which would get {old} instead.")
            words["old"] = device.name(old)
        else:
            text = _("{key} is used for “{action}”, which would lose it.")
        self._text = text.format(**words)

    def entries(self) -> list[Entry]:
        take = Entry(_("Swap them") if self._traded else _("Move it here"), self._take)
        return [*[take] * bool(self._swapped), Entry(_("Cancel"), self.back)]

    def _take(self) -> None:
        self.back()
        if self._swapped:
            self._device.keep(self._swapped)

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        canvas.put(paragraph(self._text, 40, TEXT_WIDTH, 5), top + 110j)


class ResetCard(Card):
    name = "reset"

    def __init__(self, game: Game) -> None:
        super().__init__(game, _("Reset all controls?"), 200)

    def entries(self) -> list[Entry]:
        resets = [
            Entry(_("Reset for {name}").format(name=profile.name), partial(self._reset, place))
            for place, profile in sorted(self.game.sofa.seated.items())
        ]
        return [Entry(_("Cancel"), self.back), *resets]

    def _reset(self, place: int) -> None:
        self.back()
        self.game.binder.forget(place)
        self.game.notify(_("The usual controls are back."))

    def paint_body(self, canvas: Canvas, top: complex) -> None:
        text = _("The profile forgets every key, button and stick setting, on every device.")
        canvas.put(paragraph(text, 38, TEXT_WIDTH, 4), top + 80j)
