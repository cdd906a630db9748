"""Makes a Calibre library of old books, and Calibre-Web's own database, in the current folder."""

import os
from datetime import datetime

import calibreweb.__main__  # noqa: F401 (it puts cps on the path)
from cps import config_sql, constants, db, ub
from sqlalchemy import Float, create_engine
from sqlalchemy.orm import Session
from werkzeug.security import generate_password_hash

BOOKS = [  # title, author, year, tag, stars, series and number
    ("Emma", "Jane Austen", 1815, "Romance", 4, None),
    ("Persuasion", "Jane Austen", 1817, "Romance", 5, None),
    ("Jane Eyre", "Charlotte Bronte", 1847, "Gothic", 5, None),
    ("Wuthering Heights", "Emily Bronte", 1847, "Gothic", 3, None),
    ("Poems", "Emily Dickinson", 1890, "Poetry", 4, None),
    ("Poems", "Wilfred Owen", 1920, "Poetry", None, None),
    ("The Jungle Book", "Rudyard Kipling", 1894, "Children", 4, ("Mowgli", 1)),
    ("The Second Jungle Book", "Rudyard Kipling", 1895, "Children", None, ("Mowgli", 2)),
    ("The Jungle", "Upton Sinclair", 1906, "Politics", 3, None),
    ("The Warden", "Anthony Trollope", 1855, "Satire", 3, ("Barsetshire", 1)),
    ("Barchester Towers", "Anthony Trollope", 1857, "Satire", 4, ("Barsetshire", 2)),
    ("Doctor Thorne", "Anthony Trollope", 1858, "Satire", None, None),
    ("The Time Machine", "Herbert Wells", 1895, "Science Fiction", 5, None),
    ("The Invisible Man", "Herbert Wells", 1897, "Science Fiction", 2, None),
    ("Treasure Island", "Robert Stevenson", 1883, "Adventure", 4, None),
    ("Kidnaped", "Robert Stevenson", 1886, "Adventure", None, None),
    ("Dracula", "Bram Stoker", 1897, "Gothic", 4, None),
    ("Middlemarch", "George Eliot", 1871, "Romance", None, None),
]

engine = create_engine("sqlite:///metadata.db", execution_options={"schema_translate_map": {"calibre": None}})
db.Books.__table__.c.series_index.type = Float()  # as in a library that Calibre made
db.Base.metadata.create_all(engine)
library = Session(engine, autoflush=False)
shared = {}


def one(kind, *values):
    return [shared.setdefault((kind, values), kind(*values))]


library.add(db.Library_Id(uuid="library"))
for day, (title, author, year, tag, stars, series) in enumerate(BOOKS, start=1):
    surname_first = ", ".join(reversed(author.split()))
    added, number = datetime(2025, 3, day), series[1] if series else 1
    book = db.Books(title, title, surname_first, added, datetime(year, 6, 1), number, added, "", None, [], [])
    book.id, book.uuid = day, f"book-{day}"
    book.authors, book.tags = one(db.Authors, author, surname_first), one(db.Tags, tag)
    book.languages = one(db.Languages, "eng")
    book.publishers = one(db.Publishers, *[("Heron Books", "Heron Press")[day % 2]] * 2)
    book.ratings = one(db.Ratings, stars * 2) if stars else []
    book.series = one(db.Series, series[0], series[0]) if series else []
    library.add(book)
library.commit()

ub.init_db(os.path.abspath("app.db"))
config_sql.load_configuration(ub.session, config_sql.get_encryption_key(os.getcwd())[0])
ub.session.query(config_sql._Settings).update(
    {
        "config_calibre_dir": ".",
        "config_calibre_web_title": "Reading Room",
        "config_random_books": 0,
        "config_session": 0,  # a session is not tied to one browser
        "config_ratelimiter": False,
    }
)
sam = ub.session.get(ub.User, 1)
sam.name, sam.email, sam.password = "sam", "sam@example.org", generate_password_hash("dog-eared-42")
sam.sidebar_view &= ~(constants.DETAIL_RANDOM | constants.SIDEBAR_RANDOM)
for name in ("lena", "lenard", "ravi"):
    ub.session.add(ub.User(name=name, email=f"{name}@example.org", role=constants.ROLE_DOWNLOAD))
for name, books in [("Book club", [1, 17]), ("Book club 2024", [3, 13]), ("Holiday", [15, 7]), ("To lend", [])]:
    shelf = ub.Shelf(name=name, user_id=1, is_public=0)
    shelf.books = [ub.BookShelf(book_id=book, order=order, ub_shelf=shelf) for order, book in enumerate(books, start=1)]
    ub.session.add(shelf)
for book in (1, 3, 13):
    ub.session.add(ub.ReadBook(book_id=book, user_id=1, read_status=ub.ReadBook.STATUS_FINISHED))
ub.session.commit()
os._exit(0)  # importing cps starts threads that never end
