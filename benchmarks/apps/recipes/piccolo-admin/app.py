"""Piccolo's example tables, without its uploads and mail form. Run as a script, it makes the database."""

import os
from uuid import UUID

from piccolo.engine.sqlite import SQLiteEngine
from piccolo_admin.endpoints import TableConfig, create_admin
from piccolo_admin.example import data
from piccolo_admin.example.tables import (
    TABLE_CLASSES,
    Director,
    Movie,
    Sessions,
    Studio,
    Ticket,
    User,
    create_schema,
)

engine = SQLiteEngine(path="movies.sqlite")
for table in TABLE_CLASSES:
    table._meta._db = engine

app = create_admin(
    [
        TableConfig(Movie, visible_columns=[Movie.id, Movie.name, Movie.rating, Movie.director, Movie.genre]),
        TableConfig(Director, visible_columns=[Director.id, Director.name, Director.gender]),
        Studio,
        Ticket,
    ],
    auth_table=User,
    session_table=Sessions,
)

if __name__ == "__main__":
    create_schema()
    studios = [{"pk": UUID(int=n), **studio} for n, studio in enumerate(data.STUDIOS, 1)]
    rows = {Director: data.DIRECTORS, Movie: data.MOVIES, Studio: studios, Ticket: data.TICKETS}
    for table, values in rows.items():
        table.insert(*[table(**row) for row in values]).run_sync()
    User.create_user_sync("admin", os.environ["PASSWORD"], email="admin@example.com", admin=True, active=True)
