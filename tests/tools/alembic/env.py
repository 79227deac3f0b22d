"""An Alembic environment on app.db, whose model has gained a column. `-x exempt=yes` adds the manual's recipe."""

import sqlalchemy as sa
from alembic import context

metadata = sa.MetaData()
sa.Table(
    "item",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("stock", sa.Integer),
    sa.Column("note", sa.Text),
)

options = {}
if "exempt" in context.get_x_argument(as_dictionary=True):
    options["include_name"] = lambda name, *_: not (name or "").startswith("_qlane_")

with sa.create_engine("sqlite:///app.db").begin() as connection:
    context.configure(connection=connection, target_metadata=metadata, **options)
    context.run_migrations()
