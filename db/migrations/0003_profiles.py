"""Version 3: profiles, boards, receipts and the shared directory of rooms."""

from tortoise import fields, migrations
from tortoise.fields.base import OnDelete
from tortoise.indexes import Index


class Migration(migrations.Migration):
    dependencies = [("bumsrush", "0002_level_key")]  # noqa: RUF012 (Tortoise declares them so)

    operations = [  # noqa: RUF012
        migrations.CreateModel(
            name="Identity",
            fields=[
                ("id", fields.IntField(primary_key=True, generated=False)),
                ("secret", fields.CharField(max_length=64)),
            ],
            options={"table": "identity", "app": "bumsrush", "pk_attr": "id"},
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Lodging",
            fields=[
                ("code", fields.CharField(primary_key=True, max_length=16)),
                ("url", fields.TextField()),
                ("listing", fields.TextField(null=True)),
                ("until", fields.DatetimeField()),
            ],
            options={"table": "lodging", "app": "bumsrush", "pk_attr": "code"},
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Own",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                ("secret", fields.CharField(unique=True, max_length=64)),
                ("retired", fields.BooleanField()),
                ("progress", fields.TextField()),
            ],
            options={"table": "own", "app": "bumsrush", "pk_attr": "id"},
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Earned",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                (
                    "own",
                    fields.ForeignKeyField(
                        "bumsrush.Own",
                        source_field="own_id",
                        db_index=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
                (
                    "run",
                    fields.ForeignKeyField(
                        "bumsrush.Run",
                        source_field="run_id",
                        db_index=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
                ("seat", fields.SmallIntField()),
                ("room", fields.CharField(max_length=16)),
                ("relay", fields.TextField()),
            ],
            options={
                "table": "earned",
                "app": "bumsrush",
                "unique_together": (("own", "run"),),
                "pk_attr": "id",
            },
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Profile",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                ("name", fields.CharField(max_length=100)),
                ("link_code", fields.CharField(null=True, unique=True, max_length=16)),
                ("link_until", fields.DatetimeField(null=True)),
                ("seat", fields.TextField(null=True)),
                ("seat_at", fields.DatetimeField(null=True)),
                ("progress", fields.TextField()),
            ],
            options={"table": "profile", "app": "bumsrush", "pk_attr": "id"},
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Best",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                (
                    "profile",
                    fields.ForeignKeyField(
                        "bumsrush.Profile",
                        source_field="profile_id",
                        db_index=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
                ("board", fields.CharField(max_length=160)),
                ("score", fields.BigIntField()),
            ],
            options={
                "table": "best",
                "app": "bumsrush",
                "unique_together": (("profile", "board"),),
                "indexes": [Index(fields=["board", "score", "id"], name="best_in_order")],
                "pk_attr": "id",
            },
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Credential",
            fields=[
                ("key", fields.CharField(primary_key=True, max_length=64)),
                (
                    "profile",
                    fields.ForeignKeyField(
                        "bumsrush.Profile",
                        source_field="profile_id",
                        db_index=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
            ],
            options={"table": "credential", "app": "bumsrush", "pk_attr": "key"},
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Credit",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                (
                    "profile",
                    fields.ForeignKeyField(
                        "bumsrush.Profile",
                        source_field="profile_id",
                        db_index=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
                (
                    "run",
                    fields.ForeignKeyField(
                        "bumsrush.Run",
                        source_field="run_id",
                        db_index=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
            ],
            options={
                "table": "credit",
                "app": "bumsrush",
                "unique_together": (("profile", "run"),),
                "pk_attr": "id",
            },
            bases=["Model"],
        ),
        migrations.CreateModel(
            name="Receipt",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                (
                    "earned",
                    fields.ForeignKeyField(
                        "bumsrush.Earned",
                        source_field="earned_id",
                        db_index=True,
                        to_field="id",
                        related_name=False,
                        on_delete=OnDelete.RESTRICT,
                    ),
                ),
                ("relay_key", fields.CharField(max_length=64)),
            ],
            options={
                "table": "receipt",
                "app": "bumsrush",
                "unique_together": (("relay_key", "earned"),),
                "pk_attr": "id",
            },
            bases=["Model"],
        ),
        migrations.AddField(
            model_name="Run",
            name="unranked",
            field=fields.TextField(null=True),
        ),
    ]
