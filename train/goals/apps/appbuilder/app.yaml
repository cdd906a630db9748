start: PYTHONPATH=$APP exec python -B -m flask --app staff run --host 127.0.0.1 --port $PORT
home: /
databases: [staff.db]
login:
  page: /login/
  fields: {username: sam, password: hill-walk-42}
  proof: Logout
facts: |
  select 'department ' || id id, name, floor from department;
  select 'skill ' || id id, name from skill;
  select 'employee ' || id id, name, job_title job, phone, start_date start, nullif(works_remotely, 0) remote,
      department_id department,
      (select group_concat(skill_id) from employee_skill where employee_id = e.id) skills
    from employee e;
  select 'leave ' || id id, employee_id employee, first_day, last_day, reason, nullif(approved, 0) approved from leave;
  select 'user ' || username id, first_name, last_name, email, password, active from ab_user;
  select 'role ' || id id, name from ab_role;
