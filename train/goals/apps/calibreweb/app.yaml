start: exec bash $APP/serve.sh
home: /
databases: [app.db, metadata.db]
login:
  page: /login
  fields: {username: sam, password: dog-eared-42}
  proof: Logout
facts: |
  attach 'metadata.db' as library;
  select 'book ' || id id, title, date(pubdate) published, cast(series_index as real) number,
      (select group_concat(name, ' & ') from authors a join books_authors_link on author = a.id and book = b.id)
        authors,
      (select group_concat(name) from
        (select name from tags t join books_tags_link on tag = t.id and book = b.id order by 1)) tags,
      (select name from series s join books_series_link on series = s.id and book = b.id) series,
      (select name from publishers p join books_publishers_link on publisher = p.id and book = b.id) publisher,
      (select r.rating / 2 from ratings r join books_ratings_link l on l.rating = r.id and book = b.id) stars,
      (select group_concat(g.lang_code) from languages g join books_languages_link l
        on l.lang_code = g.id and book = b.id) languages,
      (select group_concat(type || ':' || val) from identifiers where book = b.id) identifiers,
      (select text from comments where book = b.id) description,
      (select 1 from book_read_link where book_id = b.id and read_status = 1) read,
      (select 1 from archived_book where book_id = b.id and is_archived) archived
    from books b;
  select 'shelf ' || id id, name, nullif(is_public, 0) public,
      (select group_concat(book_id) from (select book_id from book_shelf_link where shelf = s.id order by 1)) books
    from shelf s;
  select 'user ' || name id, email, kindle_mail ereader, locale, default_language language, role from user;
