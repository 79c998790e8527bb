"""The directory of rooms that several relays share. A dead relay's entries run out."""

from collections.abc import Mapping
from datetime import datetime, timedelta

import msgspec

from db.models import Lodging
from db.opening import writing
from protocol.rooms import MAX_LISTINGS, Listing

LASTS = timedelta(seconds=10)


async def post(url: str, rooms: Mapping[str, Listing | None], now: datetime) -> list[Listing]:
    """These are all the rooms at `url`. Returns the public ones of other relays."""
    ours = [
        Lodging(
            code=code, url=url, listing=it and msgspec.json.encode(it).decode(), until=now + LASTS
        )
        for code, it in sorted(rooms.items())
    ]
    await Lodging.filter(until__lt=now).delete()
    async with writing():
        await Lodging.filter(url=url, code__not_in=list(rooms)).delete()
        await Lodging.bulk_create(
            ours, on_conflict=["code"], update_fields=["url", "listing", "until"]
        )
    theirs = await Lodging.filter(listing__isnull=False).exclude(url=url).limit(MAX_LISTINGS)
    return [msgspec.json.decode(it.listing, type=Listing) for it in theirs]


async def find(code: str, now: datetime) -> str | None:
    """The URL of the relay that has this room."""
    lodging = await Lodging.get_or_none(code=code, until__gt=now)
    return lodging.url if lodging else None
