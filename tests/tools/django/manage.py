"""A Django project with Django's default transactions.

Its database is app.db in the current directory, or on the local PostgreSQL server whose port is in postgres-port there.
"""

import sys
from pathlib import Path

from django.conf import settings
from django.core.management import execute_from_command_line

database = {"ENGINE": "django.db.backends.sqlite3", "NAME": "app.db"}
if Path("postgres-port").exists():
    database = {"ENGINE": "django.db.backends.postgresql", "NAME": "app", "USER": "app", "HOST": "127.0.0.1"}
    database["PORT"] = Path("postgres-port").read_text()

settings.configure(
    INSTALLED_APPS=["shop"],
    DATABASES={"default": database},
    DEFAULT_AUTO_FIELD="django.db.models.AutoField",
)
execute_from_command_line(sys.argv)
