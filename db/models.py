"""The tables. They are a released format: add tables, indexes and columns, and alter none.

On SQLite, Tortoise alters a column by rebuilding its table, which deletes the rows that refer to
it. A new column needs `null=True` or `db_default`.

A player's saves and a relay's database share this one schema, and each leaves some tables empty.
Tortoise would take a docstring into the schema, and want a migration for each rewording.
"""

from typing import Any

from tortoise import fields
from tortoise.indexes import Index
from tortoise.models import Model


def _to(model: str, **options: Any) -> Any:
    name = f"bumsrush.{model}"
    return fields.ForeignKeyField(name, False, fields.RESTRICT, db_index=True, **options)


# One row. It is a relay's private key, and names a player's machine in its profiles' counters.
class Identity(Model):
    id = fields.IntField(primary_key=True, generated=False)
    secret = fields.CharField(max_length=64)

    class Meta:
        table = "identity"


# A run that ended in a clear, as it was first reported. A peer wrote all but id and the last two.
class Run(Model):
    id = fields.BigIntField(primary_key=True)  # for other tables to refer to
    run_id = fields.CharField(max_length=100, unique=True)
    level_id = fields.CharField(max_length=100)
    level_key = fields.CharField(max_length=100, null=True)  # so that a level's edits never mix
    player_count = fields.SmallIntField()  # of `seats`, as a column that an index can cover
    ticks = fields.BigIntField()
    deaths = fields.BigIntField()
    objectives = fields.JSONField[list[str]]()  # ids, which outlast a level's reordering
    seats = fields.JSONField[list[int]]()
    parcels = fields.JSONField[list[str]](null=True)
    assists = fields.JSONField[list[str]](null=True)
    reported_at = fields.DatetimeField()  # UTC, by this machine's clock
    unranked = fields.TextField(null=True)  # why it is on no board

    class Meta:
        table = "run"


# On a player's machine: a profile, with its secret.
class Own(Model):
    id = fields.BigIntField(primary_key=True)
    secret = fields.CharField(max_length=64, unique=True)
    retired = fields.BooleanField()  # off the list, with nothing thrown away
    progress = fields.TextField()

    class Meta:
        table = "own"


# On a player's machine: a profile's part in a run.
class Earned(Model):
    id = fields.BigIntField(primary_key=True)
    own: fields.ForeignKeyRelation[Own] = _to("Own")
    run: fields.ForeignKeyRelation[Run] = _to("Run")
    seat = fields.SmallIntField()
    room = fields.CharField(max_length=16)  # its code, if it was played in one
    relay = fields.TextField()  # and that room's address

    class Meta:
        table = "earned"
        unique_together = (("own", "run"),)


# On a player's machine: that relay has acknowledged it.
class Receipt(Model):
    id = fields.BigIntField(primary_key=True)
    earned: fields.ForeignKeyRelation[Earned] = _to("Earned")
    relay_key = fields.CharField(max_length=64)

    class Meta:
        table = "receipt"
        unique_together = (("relay_key", "earned"),)


# On a relay: a person, on one device or several.
class Profile(Model):
    id = fields.BigIntField(primary_key=True)
    name = fields.CharField(max_length=100)
    link_code = fields.CharField(max_length=16, null=True, unique=True)
    link_until = fields.DatetimeField(null=True)
    seat = fields.TextField(null=True)
    seat_at = fields.DatetimeField(null=True)
    progress = fields.TextField()  # last, so that reading a name does not walk past it

    class Meta:
        table = "profile"


# On a relay: the public key of one of a profile's devices.
class Credential(Model):
    key = fields.CharField(max_length=64, primary_key=True)
    profile: fields.ForeignKeyRelation[Profile] = _to("Profile")
    profile_id: int

    class Meta:
        table = "credential"


# On a relay: a profile's part in a run.
class Credit(Model):
    id = fields.BigIntField(primary_key=True)
    profile: fields.ForeignKeyRelation[Profile] = _to("Profile")
    run: fields.ForeignKeyRelation[Run] = _to("Run")

    class Meta:
        table = "credit"
        unique_together = (("profile", "run"),)


# On a relay: a profile's best score on a board. A better one is a new row, so ids settle ties.
class Best(Model):
    id = fields.BigIntField(primary_key=True)
    profile: fields.ForeignKeyRelation[Profile] = _to("Profile")
    board = fields.CharField(max_length=160)
    score = fields.BigIntField()

    class Meta:
        table = "best"
        unique_together = (("profile", "board"),)
        indexes = (Index(fields=("board", "score", "id"), name="best_in_order"),)


# On a relay: a Showdown match that has ended, as it was first reported.
class Contest(Model):
    id = fields.BigIntField(primary_key=True)
    match_id = fields.CharField(max_length=100, unique=True)
    seed = fields.BigIntField()
    ranked = fields.BooleanField()  # as it was played
    rules = fields.JSONField[dict[str, Any]]()
    ended_at = fields.DatetimeField()
    open_until = fields.DatetimeField(null=True, db_index=True)  # to entries; None once it is rated
    unranked = fields.TextField(null=True)  # which check it failed

    class Meta:
        table = "contest"


# On a relay: a round of a match. Ids give their order.
class ContestRound(Model):
    id = fields.BigIntField(primary_key=True)
    contest: fields.ForeignKeyRelation[Contest] = _to("Contest")
    run_id = fields.CharField(max_length=100)
    level_id = fields.CharField(max_length=100)
    level_key = fields.CharField(max_length=100)
    kind = fields.CharField(max_length=16)
    ticks = fields.BigIntField()
    winners = fields.JSONField[list[int]]()
    hosts = fields.JSONField[list[int]]()

    class Meta:
        table = "contest_round"


# On a relay: a seat in a match. It has a profile only if one entered for it.
class Contender(Model):
    id = fields.BigIntField(primary_key=True)
    contest: fields.ForeignKeyRelation[Contest] = _to("Contest")
    profile: fields.ForeignKeyNullableRelation[Profile] = _to("Profile", null=True)
    seat = fields.SmallIntField()
    name = fields.CharField(max_length=100)
    member = fields.CharField(max_length=100)
    computer = fields.BooleanField()
    rounds_won = fields.SmallIntField()
    won = fields.BooleanField()
    forfeited = fields.BooleanField()
    hosted = fields.SmallIntField()  # rounds
    hosted_won = fields.SmallIntField()
    rating_before: int | None = fields.IntField(null=True)
    rating_after: int | None = fields.IntField(null=True)

    class Meta:
        table = "contender"
        unique_together = (("contest", "seat"),)


# On a relay: a profile's word that it has a seat in a ranked match, until that is rated.
class Entry(Model):
    id = fields.BigIntField(primary_key=True)
    profile: fields.ForeignKeyRelation[Profile] = _to("Profile")
    profile_id: int
    match_id = fields.CharField(max_length=100)
    seat = fields.SmallIntField()
    member = fields.CharField(max_length=100)  # whose key it showed
    at = fields.DatetimeField(db_index=True)

    class Meta:
        table = "entry"
        unique_together = (("match_id", "member", "seat"), ("match_id", "profile"))


# On a relay: a profile's Showdown rating, and the rated matches that made it.
class Rating(Model):
    id = fields.BigIntField(primary_key=True)
    profile: fields.ForeignKeyRelation[Profile] = _to("Profile")
    rating = fields.IntField(db_index=True)
    matches = fields.IntField()
    wins = fields.IntField()

    class Meta:
        table = "rating"


# On a relay: a ranked run that one of its rooms has made lately. Old ones are deleted.
class Finish(Model):
    id = fields.BigIntField(primary_key=True)
    run: fields.ForeignKeyRelation[Run] = _to("Run")
    board = fields.CharField(max_length=160)
    ticks = fields.BigIntField()
    party = fields.JSONField[list[tuple[int, str]]]()  # seats and names, if the room knew them
    at = fields.DatetimeField(db_index=True)

    class Meta:
        table = "finish"
        unique_together = (("run", "board"),)


# Among relays that share a database: which has a room.
class Lodging(Model):
    code = fields.CharField(max_length=16, primary_key=True)
    url = fields.TextField()
    listing = fields.TextField(null=True)  # None for a private room
    until = fields.DatetimeField()

    class Meta:
        table = "lodging"
