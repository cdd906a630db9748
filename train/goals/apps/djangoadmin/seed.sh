python "$APP/../shared/manage.py" migrate --run-syncdb
python "$APP/../shared/manage.py" shell -c '
User.objects.create_superuser("sam", "sam@example.org", "hill-walk-42")
User.objects.create_user("lena", "lena@example.org", "quiet-please-7")'
sqlite3 site.db <<'END'
insert into library_author (name, country, born) values
  ('Jane Austen', 'England', '1775-12-16'), ('Mary Shelley', 'England', '1797-08-30'),
  ('Jules Verne', 'France', '1828-02-08'), ('Leo Tolstoy', 'Russia', '1828-09-09'),
  ('H. G. Wells', 'England', '1866-09-21'), ('Bram Stoker', 'Ireland', '1847-11-08');
insert into library_genre (name) values
  ('Romance'), ('Horror'), ('Science fiction'), ('Adventure'), ('Historical'), ('Cookery'), ('Travle');
insert into library_book (name, author_id, year, price, status, featured) values
  ('Emma', 1, 1815, 8.5, 'shelved', 0), ('Persuasion', 1, 1817, 7, 'shelved', 1),
  ('Pride and Prejudice', 1, 1813, 9, 'shelved', 0), ('Frankenstein', 2, 1818, 11, 'shelved', 0),
  ('The Last Man', 2, 1826, 14, 'ordered', 0), ('Around the World in Eighty Days', 3, 1872, 12, 'shelved', 1),
  ('The Mysterious Island', 3, 1875, 13, 'ordered', 0), ('Anna Karenina', 4, 1878, 16, 'shelved', 0),
  ('War and Peace', 4, 1869, 24, 'shelved', 0), ('The Time Machine', 5, 1895, 6, 'shelved', 0),
  ('The Invisible Man', 5, 1897, 6.5, 'gone', 0), ('The War of the Worlds', 5, 1898, 7.5, 'shelved', 0),
  ('Dracula', 6, 1897, 10, 'shelved', 0), ('Mansfield Park', 1, 1814, 8, 'shelved', 0);
insert into library_book_genres (book_id, genre_id) values
  (1, 1), (2, 1), (3, 1), (4, 2), (5, 3), (6, 4), (7, 4), (8, 1), (9, 5), (10, 3), (11, 3), (12, 3), (13, 2), (14, 1);
insert into library_copy (book_id, barcode, shelf) select id, 'MB-' || (1000 + id), 'A' || author_id from library_book;
insert into library_member (name, email, phone, plan, newsletter, notes) values
  ('Priya Nair', 'priya@example.org', '555-0101', 'student', 1, ''),
  ('Tom Becker', 'tom@example.org', '555-0102', 'adult', 1, ''),
  ('Grace Okafor', 'grace@example.org', '555-0103', 'senior', 0, ''),
  ('Luis Ortega', 'luis@example.org', '555-0104', 'student', 1, ''),
  ('Hannah Weiss', 'hannah@example.org', '555-0105', 'adult', 1, '');
insert into library_loan (book_id, member_id, due, returned) values
  (13, 2, '2027-02-10', 0), (1, 1, '2027-02-14', 0), (9, 3, '2027-03-01', 0), (10, 4, '2026-11-20', 1),
  (4, 5, '2026-12-05', 1);
END
