"""An account, two shelves and a library of invented books."""

import os
import sys
import uuid
from datetime import datetime
from pathlib import Path

import calibreweb

sys.path.insert(0, str(Path(calibreweb.__file__).parent))

from cps import config_sql, constants, db, ub
from sqlalchemy import Float, create_engine
from sqlalchemy.orm import Session
from werkzeug.security import generate_password_hash

TITLES = (
    "Salt and Cinder",
    "Winter Ferry",
    "Maps of Small Rivers",
    "Bread for Beginners",
    "Clockmaker Street",
    "Nine Lighthouses",
    "Soups of the Coast",
    "Letters from the Moor",
    "Walking the Border",
)

library = Path("library")
library.mkdir()
engine = create_engine(
    "sqlite:///library/metadata.db", execution_options={"schema_translate_map": {"calibre": None}}
)
db.Books.__table__.c.series_index.type = Float()  # as in a library that Calibre made
db.Base.metadata.create_all(engine)
with Session(engine) as books:
    authors = [
        db.Authors(f"{name} Sample", f"Sample, {name}") for name in ("Amber", "Birch", "Cedar", "Daisy")
    ]
    tags = [db.Tags(name) for name in ("Cooking", "Fiction", "Travel")]
    series, press, english = (
        db.Series("Harbour Tales", "Harbour Tales"),
        db.Publishers("Mill Press", "Mill Press"),
        db.Languages("eng"),
    )
    ratings = [db.Ratings(stars) for stars in (6, 8, 10)]
    books.add(db.Library_Id(uuid=str(uuid.UUID(int=0))))
    for n, title in enumerate(TITLES):
        author, added = authors[n % 4], datetime(2024, 3, n + 1)
        path = f"{author.name}/{title} ({n + 1})"
        book = db.Books(
            title, title, author.sort, added, datetime(2010 + n, 5, 2), n // 4 + 1, added, path, None, [], []
        )
        books.add(book)
        book.uuid = str(uuid.UUID(int=n + 1))
        book.authors, book.tags, book.ratings = [author], [tags[n % 3]], [ratings[n // 3]]
        book.publishers, book.languages, book.series = [press], [english], [] if n % 4 else [series]
        books.flush()
        books.add(db.Comments(f"<p>Sample book: {title}.</p>", book.id))
        (library / path).mkdir(parents=True)
    books.commit()

ub.init_db("app.db")
config_sql.load_configuration(ub.session, config_sql.get_encryption_key(".")[0])
settings, user = ub.session.query(config_sql._Settings).one(), ub.session.get(ub.User, 1)
settings.config_calibre_dir = "library"
user.name, user.email = "demo", "demo@example.com"
user.password = generate_password_hash(os.environ["PASSWORD"])
user.sidebar_view &= ~(constants.DETAIL_RANDOM | constants.SIDEBAR_RANDOM)
settings.config_default_show = user.sidebar_view
for name in ("Holiday", "To lend"):
    ub.session.add(ub.Shelf(name=name, user_id=user.id, is_public=0))
ub.session.commit()
