"""A relay's profiles: their progress, their devices, and the seat that one may be holding."""

import secrets
from datetime import datetime, timedelta

import msgspec

from db import boards, matches, ratings
from db.models import Credential, Profile
from protocol import ledger
from protocol.invites import CODE_ALPHABET
from protocol.ledger import Cause, Done, Joined, Pass, Refusal, Status
from protocol.plain_text import plain_name
from protocol.progress import Progress, decoded
from protocol.rooms import SEAT_HELD_S

MAX_PART_BYTES = 60 << 10  # so that each can be sealed into one message
SILENT_S = 8.0  # of a seated device, which otherwise checks in twice as often


async def find(key: str) -> int | None:
    credential = await Credential.get_or_none(key=key)
    return credential.profile_id if credential else None


async def enrol(key: str) -> int:
    profile = await Profile.create(name="", progress=Progress().encoded())
    await Credential.create(key=key, profile=profile)
    return int(profile.id)


async def locked(profile: int) -> Profile:
    """Against other relays, until the transaction ends."""
    return await Profile.select_for_update().get(id=profile)


async def progress_of(profile: int | None) -> Progress:
    return decoded((await Profile.get(id=profile)).progress) if profile else Progress()


async def status(profile: int | None, now: datetime) -> Status:
    if profile is None:
        return Status(Progress().digest(), 1)
    row, devices = (
        await Profile.get(id=profile),
        await Credential.filter(profile_id=profile).count(),
    )
    held = SILENT_S < (now - (row.seat_at or now)).total_seconds() < SEAT_HELD_S
    seat = msgspec.json.decode(row.seat, type=Pass) if held and row.seat else None
    return Status(decoded(row.progress).digest(), devices, seat)


async def note_seat(profile: int, seat: Pass | None, now: datetime) -> None:
    text = msgspec.json.encode(seat).decode() if seat else None
    await Profile.filter(id=profile).update(seat=text, seat_at=now)


async def absorb(profile: Profile, more: Progress) -> Done | Refusal:
    progress = decoded(profile.progress).merged(more)
    text = progress.encoded()
    sizes = (len(part.encoded().encode()) for part in progress.parts())
    if len(text) > ledger.MAX_PROGRESS_BYTES or max(sizes) > MAX_PART_BYTES:
        return Refusal(Cause.TOO_BIG)
    profile.progress, profile.name = text, plain_name(progress.name.value) or profile.name
    await profile.save(update_fields=["progress", "name"])
    return Done()


async def issue_code(profile: int, now: datetime) -> str:
    code = "".join(secrets.choice(CODE_ALPHABET) for _ in range(ledger.LINK_CODE_LENGTH))
    until = now + timedelta(seconds=ledger.LINK_CODE_LASTS_S)
    await Profile.filter(id=profile).update(link_code=code, link_until=until)
    return code


async def link(
    joining: Profile, code: str, now: datetime, key_of: boards.KeyOf
) -> Joined | Refusal:
    """Folds `joining` into the profile that the code was issued to, under `matches.lock`."""
    issuers = Profile.select_for_update().filter(link_until__gt=now)
    valid = len(code) == ledger.LINK_CODE_LENGTH and set(code) <= set(CODE_ALPHABET)
    if not valid or (issuer := await issuers.get_or_none(link_code=code)) is None:
        return Refusal(Cause.NO_SUCH_CODE)
    if issuer.id == joining.id:
        return Refusal(Cause.OWN_CODE)
    preferences = decoded(issuer.progress).preferences
    if isinstance(outcome := await absorb(issuer, decoded(joining.progress)), Refusal):
        return outcome
    await boards.hand_over(joining.id, issuer.id, key_of)
    await matches.hand_over(joining.id, issuer.id)
    await ratings.hand_over(joining.id, issuer.id)
    await Credential.filter(profile_id=joining.id).update(profile_id=issuer.id)
    await Profile.filter(id=issuer.id).update(link_code=None, link_until=None)
    await joining.delete()
    return Joined(preferences)
