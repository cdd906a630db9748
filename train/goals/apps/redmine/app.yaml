start: exec ruby $APP/serve.rb
home: /
databases: [redmine.db]
login:
  page: /login
  fields: {username: nora, password: green-kettle-81}
  proof: Logged in as
facts: |
  select 'issue ' || id id, subject, description, start_date start, due_date due, nullif(done_ratio, 0) done,
      estimated_hours estimate, nullif(is_private, 0) private, parent_id parent,
      (select name from projects where id = project_id) project,
      (select name from trackers where id = tracker_id) tracker,
      (select name from issue_statuses where id = status_id) status,
      (select name from enumerations where id = priority_id) priority,
      (select login from users where id = assigned_to_id) assignee,
      (select name from versions where id = fixed_version_id) version,
      (select name from issue_categories where id = category_id) category,
      (select group_concat(login) from users u join watchers on user_id = u.id
        where watchable_type = 'Issue' and watchable_id = i.id) watchers,
      (select group_concat(notes, ' | ') from journals where journalized_id = i.id and notes != '') notes
    from issues i;
  select 'relation ' || id id, issue_from_id || ' ' || relation_type || ' ' || issue_to_id link from issue_relations;
  select 'time ' || id id, issue_id issue, hours, comments,
      (select name from enumerations where id = activity_id) activity
    from time_entries;
  select 'project ' || id id, name, description, homepage, is_public public, status, parent_id parent,
      (select group_concat(name) from (select name from enabled_modules where project_id = p.id order by name)) modules
    from projects p;
  select 'member ' || identifier || ' ' || login id, group_concat(r.name) roles
    from members m join projects p on p.id = project_id join users u on u.id = user_id
      join member_roles on member_id = m.id join roles r on r.id = role_id group by m.id;
  select 'version ' || id id, project_id project, name, description, effective_date due, status from versions;
  select 'category ' || id id, project_id project, name, assigned_to_id assignee from issue_categories;
  select 'news ' || id id, project_id project, title, summary, description, nullif(comments_count, 0) comments
    from news;
  select 'wiki ' || title id, text, nullif(protected, 0) protected
    from wiki_pages p join wiki_contents on page_id = p.id;
  select 'user ' || id id, login, firstname, lastname, status, nullif(admin, 0) admin, language, mail_notification,
      (select group_concat(address) from email_addresses where user_id = u.id) email,
      (select time_zone from user_preferences where user_id = u.id) zone
    from users u;
  select 'query ' || id id, name from queries;
  select 'document ' || id id, title from documents;
  -- Saving a page of settings stores all of them, so the defaults of those that are missing stand here.
  select 'setting ' || column1 id, coalesce((select value from settings where name = column1), column2) value
    from (values ('app_title', ''), ('welcome_text', ''), ('login_required', '0'), ('self_registration', '2'));
  select 'edit ' || title id, group_concat(comments, ' | ') summary
    from wiki_pages p join wiki_content_versions on page_id = p.id where comments != '' group by p.id;
  select 'subpage ' || p.title id, up.title parent from wiki_pages p join wiki_pages up on up.id = p.parent_id;
