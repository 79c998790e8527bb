"""The tables. They are a released format: add tables, indexes and columns, and alter none.

On SQLite, Tortoise alters a column by rebuilding its table, which deletes the rows that refer to
it. A new column needs `null=True` or `db_default`.
"""

from tortoise import fields
from tortoise.models import Model


# A run that ended in a clear, as it was first reported. A peer wrote all but id and time.
# Tortoise would take a docstring into the schema, and want a migration for each rewording.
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

    class Meta:
        table = "run"
