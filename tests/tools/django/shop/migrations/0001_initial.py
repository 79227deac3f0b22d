from django.db import migrations, models


class Migration(migrations.Migration):
    operations = (
        migrations.CreateModel(
            "Product",
            [
                ("id", models.AutoField(primary_key=True)),
                ("stock", models.IntegerField()),
                ("code", models.TextField(null=True)),
            ],
        ),
        migrations.AddConstraint(
            "product", models.UniqueConstraint(fields=["code"], condition=models.Q(stock__gt=0), name="code_in_stock")
        ),
    )
