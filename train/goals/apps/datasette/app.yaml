start: exec datasette serve library.db --host 127.0.0.1 --port $PORT
home: /
databases: [library.db]
facts: select 'book ' || id id, title from books
