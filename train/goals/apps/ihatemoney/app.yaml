start: PYTHONPATH=$APP exec python -B -m flask --app offline run --host 127.0.0.1 --port $PORT
home: /elm-street/
databases: [money.db]
login:
  page: /authenticate
  fields: {id: elm-street, password: kettle-on-9}
  proof: Add a new bill
facts: |
  select 'project ' || id id, name, password, contact_email email, logging_preference history,
      default_currency currency
    from project;
  select 'person ' || id id, name, weight, activated from person;
  select 'bill ' || id id, what, payer_id payer, amount, date, nullif(bill_type, 'EXPENSE') type, external_link link,
      (select group_concat(person_id) from (select person_id from billowers where bill_id = bill.id order by 1)) owers
    from bill;
