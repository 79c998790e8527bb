"""Version 4: Showdown matches, with their rounds and players, entries and ratings."""

from typing import Any

from tortoise import fields, migrations
from tortoise.fields.base import OnDelete


def _to(model: str, **options: Any) -> Any:
    return fields.ForeignKeyField(
        f"bumsrush.{model}",
        source_field=f"{model.lower()}_id",
        db_index=True,
        to_field="id",
        related_name=False,
        on_delete=OnDelete.RESTRICT,
        **options,
    )


class Migration(migrations.Migration):
    dependencies = [("bumsrush", "0003_profiles")]  # noqa: RUF012 (Tortoise declares them so)

    operations = [  # noqa: RUF012
        migrations.CreateModel(
            name="Contest",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                ("match_id", fields.CharField(unique=True, max_length=100)),
                ("seed", fields.BigIntField()),
                ("ranked", fields.BooleanField()),
                ("rules", fields.JSONField()),
                ("ended_at", fields.DatetimeField()),
                ("open_until", fields.DatetimeField(null=True, db_index=True)),
                ("unranked", fields.TextField(null=True)),
            ],
            options={"table": "contest", "app": "bumsrush", "pk_attr": "id"},
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Contender",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                ("contest", _to("Contest")),
                ("profile", _to("Profile", null=True)),
                ("seat", fields.SmallIntField()),
                ("name", fields.CharField(max_length=100)),
                ("member", fields.CharField(max_length=100)),
                ("computer", fields.BooleanField()),
                ("rounds_won", fields.SmallIntField()),
                ("won", fields.BooleanField()),
                ("forfeited", fields.BooleanField()),
                ("hosted", fields.SmallIntField()),
                ("hosted_won", fields.SmallIntField()),
                ("rating_before", fields.IntField(null=True)),
                ("rating_after", fields.IntField(null=True)),
            ],
            options={
                "table": "contender",
                "app": "bumsrush",
                "unique_together": (("contest", "seat"),),
                "pk_attr": "id",
            },
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="ContestRound",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                ("contest", _to("Contest")),
                ("run_id", fields.CharField(max_length=100)),
                ("level_id", fields.CharField(max_length=100)),
                ("level_key", fields.CharField(max_length=100)),
                ("kind", fields.CharField(max_length=16)),
                ("ticks", fields.BigIntField()),
                ("winners", fields.JSONField()),
                ("hosts", fields.JSONField()),
            ],
            options={"table": "contest_round", "app": "bumsrush", "pk_attr": "id"},
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Entry",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                ("profile", _to("Profile")),
                ("match_id", fields.CharField(max_length=100)),
                ("seat", fields.SmallIntField()),
                ("member", fields.CharField(max_length=100)),
                ("at", fields.DatetimeField(db_index=True)),
            ],
            options={
                "table": "entry",
                "app": "bumsrush",
                "unique_together": (("match_id", "member", "seat"), ("match_id", "profile")),
                "pk_attr": "id",
            },
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Rating",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                ("profile", _to("Profile")),
                ("rating", fields.IntField(db_index=True)),
                ("matches", fields.IntField()),
                ("wins", fields.IntField()),
            ],
            options={"table": "rating", "app": "bumsrush", "pk_attr": "id"},
            bases=["Model"],
        ),
    ]
