start: exec bash $APP/serve.sh
home: /
databases: [data/gitea.db]
login:
  page: /user/login
  fields: {user_name: maya, password: proof-the-dough-7}
  proof: Signed in as
facts: |
  select 'issue ' || r.name || ' ' || i."index" id, i.name title, content, nullif(is_closed, 0) closed,
      nullif(is_locked, 0) locked, date(nullif(deadline_unix, 0), 'unixepoch') due,
      (select name from milestone where id = milestone_id) milestone,
      (select 1 from issue_pin where issue_id = i.id) pinned,
      (select group_concat(name) from label l join issue_label on label_id = l.id where issue_id = i.id) labels,
      (select group_concat(name) from user u join issue_assignees on assignee_id = u.id where issue_id = i.id) assignees,
      (select group_concat(content, ' | ') from comment where issue_id = i.id and type = 0) comments
    from issue i join repository r on r.id = repo_id;
  select 'repository ' || id id, owner_name owner, name, description, website, nullif(is_private, 0) private,
      nullif(is_archived, 0) archived, nullif(num_stars, 0) stars, nullif(is_template, 0) template,
      (select group_concat(name) from user u join collaboration c on user_id = u.id where c.repo_id = r.id) collaborators
    from repository r;
  select 'label ' || id id, name, description, color from label;
  select 'milestone ' || id id, name, content, nullif(is_closed, 0) closed,
      iif(deadline_unix between 1 and 1e10, date(deadline_unix, 'unixepoch'), null) due from milestone;
  select 'user ' || name id, type, full_name, email, location, website, description, theme, nullif(visibility, 0) hidden,
      nullif(is_admin, 0) admin, nullif(keep_email_private, 0) private_email, nullif(num_followers, 0) followers
    from user;
  select 'email ' || email id, 1 present from email_address;
  select 'project ' || id id, title from project;
  select 'release ' || id id, title from release;
  select 'team ' || id id, name, num_members from team;
