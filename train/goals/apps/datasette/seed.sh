sqlite3 library.db <<'END'
create table branches (id integer primary key, name text, town text);
create table books (id integer primary key, title text, author text, genre text, year integer, pages integer,
  branch integer references branches (id));
create table events (id integer primary key, name text, day text, seats integer);
insert into branches (name, town) values ('Central', 'Derby'), ('Riverside', 'Belper'), ('Hill Street', 'Matlock');
insert into books (title, author, genre, year, pages, branch) values
  ('Emma', 'Jane Austen', 'romance', 1815, 474, 1), ('Persuasion', 'Jane Austen', 'romance', 1817, 249, 2),
  ('Dracula', 'Bram Stoker', 'horror', 1897, 418, 1), ('Frankenstein', 'Mary Shelley', 'horror', 1818, 280, 3),
  ('Kidnapped', 'Robert Louis Stevenson', 'adventure', 1886, 288, 2),
  ('Kim', 'Rudyard Kipling', 'adventure', 1901, 368, 3),
  ('Treasure Island', 'Robert Louis Stevenson', 'adventure', 1883, 292, 1),
  ('The Moonstone', 'Wilkie Collins', 'mystery', 1868, 528, 2),
  ('The Secret Agent', 'Joseph Conrad', 'mystery', 1907, 304, 1);
insert into events (name, day, seats) values ('Story time', 'Tuesday', 20), ('Chess club', 'Friday', 12);
create virtual table books_fts using fts5 (title, author, content="books");
insert into books_fts (books_fts) values ('rebuild');
END
