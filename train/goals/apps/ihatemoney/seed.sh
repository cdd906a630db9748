# Importing the application creates its tables.
code=$(PYTHONPATH=$APP python -B -c 'import offline, werkzeug.security as s
print(s.generate_password_hash("kettle-on-9"))' | tail -1)
sqlite3 money.db <<END
insert into project (id, name, password, contact_email, logging_preference, default_currency) values
  ('elm-street', 'Elm Street flat', '$code', 'sam@example.org', 'ENABLED', 'XXX');
insert into person (project_id, name, weight, activated) values
  ('elm-street', 'Sam', 1, 1), ('elm-street', 'Lena', 1, 1), ('elm-street', 'Ravi', 1, 1), ('elm-street', 'Jo', 1, 1);
insert into bill (payer_id, amount, date, what) values
  (1, 84, '2026-10-03', 'Electricity'), (2, 52.4, '2026-10-11', 'Groceries'), (3, 36, '2026-10-24', 'Pizza night'),
  (1, 32, '2026-11-01', 'Internet'), (4, 18, '2026-11-08', 'Cleaning supplies'), (2, 120, '2026-11-19', 'Plumber'),
  (3, 44, '2026-12-05', 'Christmas tree'), (1, 28, '2026-12-12', 'Cinema tickets');
update bill set creation_date = date, bill_type = 'EXPENSE', external_link = '', original_currency = 'XXX',
  converted_amount = amount;
insert into billowers (bill_id, person_id) select bill.id, person.id from bill, person;
END
