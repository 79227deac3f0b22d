from django.db import migrations


class Migration(migrations.Migration):
    dependencies = (("shop", "0001_initial"),)
    operations = (
        migrations.RemoveConstraint("product", "code_in_stock"),
        migrations.RemoveField("product", "code"),
    )
