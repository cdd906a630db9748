PYTHONPATH=$APP python -B -m flask --app staff fab create-admin \
  --username sam --firstname Sam --lastname Hill --email sam@example.org --password hill-walk-42
sqlite3 staff.db <<'END'
insert into department (name, floor) values ('Sales', 1), ('Engineering', 2), ('Finance', 3), ('Support', 1);
insert into skill (name) values ('First aid'), ('French'), ('Bookkeeping'), ('Fax machines');
insert into employee (name, job_title, phone, start_date, works_remotely, department_id) values
  ('Priya Nair', 'Account manager', '555-0101', '2021-04-12', 0, 1),
  ('Tom Becker', 'Developer', '555-0102', '2023-09-04', 0, 2),
  ('Grace Okafor', 'Controller', '555-0103', '2016-01-18', 0, 3),
  ('Luis Ortega', 'Support agent', '555-0104', '2025-06-02', 1, 4),
  ('Hannah Weiss', 'Tester', '555-0105', '2022-11-07', 0, 2),
  ('Ken Mori', 'Sales assistant', '555-0106', '2026-03-16', 0, 1);
insert into employee_skill values (1, 2), (3, 3);
insert into leave (employee_id, first_day, last_day, reason, approved) values
  (2, '2027-02-15', '2027-02-19', 'Skiing', 0), (5, '2027-04-06', '2027-04-09', 'Moving house', 0),
  (1, '2027-05-24', '2027-05-28', 'Wedding', 1);
END
