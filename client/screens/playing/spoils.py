"""What a clear has brought: whether it is saved and ranked, and each player's new things."""

import cmath

from client.profiles.register import Profile
from client.profiles.rewards import ACHIEVEMENT, ACHIEVEMENTS, STICKER, Reward
from client.profiles.scorer import Gain
from client.render.canvas import Canvas
from client.render.colours import GREEN, PENCIL, RED, STICKY, Colour
from client.render.cosmetics import cosmetic_name, swatch
from client.render.lettering import Font
from client.render.sketch import Drawing
from client.render.stickers import sticker, sticker_name
from client.screens.kit import stamps
from client.screens.kit.screen import Game
from client.screens.kit.writing import fitting, taped_card, written
from client.words import N_, _

KINDS = {
    "head": N_("New head"),
    "hat": N_("New hat"),
    "gloves": N_("New gloves"),
    "ink": N_("New ink"),
    STICKER: N_("New sticker"),
    ACHIEVEMENT: N_("Achievement"),
}
WIDTH, HEADING, LINE = 470.0, 78.0, 72.0  # px, of a player's note
PLACES = (285 + 35j, 285 + 266j, 285 + 612j, 285 + 840j)  # of their tops, clear of a sticker
LINES = 2  # on a note. With more things than that, they take turns.
TURN_S, FIRST_S, SLIDE_S = 2.6, 0.4, 0.3


def reward_name(reward: Reward) -> str:
    if reward.kind == ACHIEVEMENT:
        return _(ACHIEVEMENTS[reward.id].name)
    return sticker_name(reward.id) if reward.kind == STICKER else cosmetic_name(*reward)


def reward_picture(reward: Reward, seat: int) -> Drawing:
    if reward.kind == ACHIEVEMENT:
        return stamps.medal(ACHIEVEMENTS[reward.id].tier)
    return sticker(reward.id) if reward.kind == STICKER else swatch(*reward, seat)


def announcement(gain: Gain) -> str:
    profile, reward = gain
    text = _("{kind} for {name}: {thing}")
    return text.format(kind=_(KINDS[reward.kind]), name=profile.name, thing=reward_name(reward))


def is_saving(game: Game, run_id: str) -> bool:
    """And is likely to be saved soon."""
    takings = game.scorer.takings.get(run_id)
    return bool(takings and not takings.saved.done() and not game.register.clerk.trouble)


def receipt(game: Game, run_id: str) -> tuple[str, Colour]:
    if (takings := game.scorer.takings.get(run_id)) is None:
        return _("Party mode: nothing is saved") if game.sofa.party_mode else "", RED
    if is_saving(game, run_id):
        return _("Saving..."), PENCIL
    if not takings.saved.done() or takings.saved.exception():
        reason = game.register.clerk.trouble or _("the disk refused it")
        return _("Not saved yet: {reason}").format(reason=reason), RED
    if verdict := game.courier.verdicts.get(run_id):
        return _("Saved, but on no board: {reason}").format(reason=verdict), PENCIL
    return _("Saved") if verdict is None else _("Saved, and sent to the board"), GREEN


def paint_spoils(canvas: Canvas, game: Game, run_id: str, age: float) -> bool:
    """A note for each player who has something to show. Says whether any has a new thing."""
    if (takings := game.scorer.takings.get(run_id)) is None:
        return False
    won: dict[Profile, list[Reward]] = {profile: [] for profile in takings.records}
    for profile, reward in takings.gains:
        if reward.kind != STICKER:  # which is stuck to the card already
            won.setdefault(profile, []).append(reward)
    seats = seats_here(game)
    away = (1 - min(max((age - FIRST_S) / SLIDE_S, 0.0), 1.0)) ** 3
    for top, (profile, rewards) in zip(PLACES, won.items(), strict=False):
        best = profile in takings.records
        paint_note(
            canvas, top - 600 * away, profile.name, best, rewards, seats.get(profile, 0), age
        )
    return any(won.values())


def seats_here(game: Game) -> dict[Profile, int]:
    return {it: game.session.seats.get(place, place) for place, it in game.sofa.seated.items()}


def paint_note(
    canvas: Canvas, top: complex, name: str, best: bool, won: list[Reward], seat: int, age: float
) -> None:
    size, left = complex(WIDTH, HEADING + LINE * min(LINES, len(won))), top - WIDTH / 2
    canvas.put(taped_card(size, STICKY), top + 0.5j * size.imag)
    room = WIDTH - 50 - 160 * best
    canvas.put(fitting(name, 42, room, font=Font.HEADING, align=0), left + 24 + 44j)
    if best:
        record = written(_("New best!"), 42, RED, Font.HEADING, width=150)
        canvas.put(record, left + WIDTH - 92 + 42j, cmath.rect(1, -0.08))
    turns = max(1, -(-len(won) // LINES))
    turn = int(age / TURN_S) % turns
    for line, reward in enumerate(won[turn * LINES :][:LINES]):
        at = left + 1j * (HEADING + LINE * (line + 0.4))
        canvas.put(reward_picture(reward, seat), at + 56, 0.66)
        canvas.put(
            written(_(KINDS[reward.kind]), 21, PENCIL, align=0, width=WIDTH - 175), at + 108 - 21j
        )
        canvas.put(fitting(reward_name(reward), 31, WIDTH - 175, align=0), at + 108 + 15j)
    if turns > 1:
        canvas.put(written(f"{turn + 1}/{turns}", 24, PENCIL, align=1), left + size - 14 - 20j)
