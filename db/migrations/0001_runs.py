"""Version 1: a row for each run that ended in a clear."""

from tortoise import fields, migrations


class Migration(migrations.Migration):
    initial = True
    operations = [  # noqa: RUF012 (Tortoise declares it so)
        migrations.CreateModel(
            name="Run",
            fields=[
                ("id", fields.BigIntField(primary_key=True)),
                ("run_id", fields.CharField(max_length=100, unique=True)),
                ("level_id", fields.CharField(max_length=100)),
                ("player_count", fields.SmallIntField()),
                ("ticks", fields.BigIntField()),
                ("deaths", fields.BigIntField()),
                ("objectives", fields.JSONField()),
                ("seats", fields.JSONField()),
                ("reported_at", fields.DatetimeField()),
            ],
            options={"table": "run", "app": "bumsrush", "pk_attr": "id"},
            bases=["Model"],
        ),
    ]
