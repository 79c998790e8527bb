"""Version 2: a run says which edit of its level was played, what it found and what helped it."""

from tortoise import fields, migrations


class Migration(migrations.Migration):
    dependencies = [("bumsrush", "0001_runs")]  # noqa: RUF012 (Tortoise declares them so)
    operations = [  # noqa: RUF012
        migrations.AddField(
            model_name="Run", name="level_key", field=fields.CharField(max_length=100, null=True)
        ),
        migrations.AddField(model_name="Run", name="parcels", field=fields.JSONField(null=True)),
        migrations.AddField(model_name="Run", name="assists", field=fields.JSONField(null=True)),
    ]
