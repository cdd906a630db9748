start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /admin/
databases: [site.db]
login:
  page: /admin/login/?next=/admin/
  fields: {username: sam, password: hill-walk-42}
  proof: Log out
facts: |
  select 'author ' || id id, name, country, born from library_author;
  select 'genre ' || id id, name from library_genre;
  select 'book ' || id id, name title, author_id author, year, price, status, featured,
      (select group_concat(name, ', ') from (select g.name from library_book_genres join library_genre g
        on g.id = genre_id where book_id = b.id order by g.name)) genres
    from library_book b;
  select 'copy ' || id id, book_id book, barcode, shelf from library_copy;
  select 'member ' || id id, name, email, phone, plan, newsletter, notes from library_member;
  select 'loan ' || id id, book_id book, member_id member, due, returned from library_loan;
  select 'user ' || username id, password, first_name, last_name, email, is_staff, is_active, is_superuser,
      (select group_concat(permission_id) from auth_user_user_permissions where user_id = u.id) permissions
    from auth_user u;
  select 'group ' || id id, name from auth_group;
