"""Version 5: the clears that a relay's rooms have made lately, for its party board."""

from tortoise import fields, migrations


class Migration(migrations.Migration):
    dependencies = [("bumsrush", "0004_showdown")]  # noqa: RUF012 (Tortoise declares them so)
    operations = [  # noqa: RUF012
        migrations.CreateModel(
            name="Finish",
            fields=[
                ("id", fields.BigIntField(generated=True, primary_key=True)),
                (
                    "run",
                    fields.ForeignKeyField(
                        "bumsrush.Run", False, fields.RESTRICT, db_index=True, source_field="run_id"
                    ),
                ),
                ("board", fields.CharField(max_length=160)),
                ("ticks", fields.BigIntField()),
                ("party", fields.JSONField()),
                ("at", fields.DatetimeField(db_index=True)),
            ],
            options={"table": "finish", "unique_together": (("run", "board"),)},
        )
    ]
