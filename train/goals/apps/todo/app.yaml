start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /todo/
databases: [site.db]
login:
  page: /login/
  fields: {username: maya, password: paper-boat-58}
  proof: Maya Brandt
facts: |
  select 'task ' || id id, title, note, due_date due, nullif(completed, 0) done,
      (select name from todo_tasklist where id = task_list_id) list,
      (select group_concat(username) from (select username from auth_user u join todo_task_assigned_to on user_id = u.id
        where task_id = t.id order by username)) owners,
      (select group_concat(body, ' | ') from todo_comment where task_id = t.id) comments
    from todo_task t;
  select 'list ' || id id, name, (select name from auth_group where id = group_id) team from todo_tasklist;
