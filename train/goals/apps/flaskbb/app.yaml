start: exec $WORK/programs/flaskbb/bin/python -B $APP/serve.py
home: /
databases: [forum.db]
login:
  page: /auth/login
  fields: {login: hanna, password: chain-and-cog-52}
  proof: Logout
facts: |
  select 'topic ' || id id, title, nullif(locked, 0) locked, nullif(important, 0) pinned, nullif(hidden, 0) hidden,
      forum_id forum
    from topics;
  select 'post ' || id id, topic_id topic, content, nullif(hidden, 0) hidden from posts;
  select 'tracker ' || user_id || ' topic ' || topic_id id, count(*) tracked from topictracker group by 1;
  select 'forum ' || id id, title, description, category_id category, position, nullif(locked, 0) locked, external,
      nullif(show_moderators, 0) show_moderators,
      (select group_concat(username) from (select username from users join moderators on user_id = users.id
        where forum_id = f.id order by 1)) moderators,
      (select group_concat(group_id) from (select group_id from forumgroups where forum_id = f.id order by 1)) groups
    from forums f;
  select 'forum ' || forum_id id, 'yes' marked_read from forumsread where cleared is not null;
  select 'category ' || id id, title, description, position from categories;
  select 'user ' || id id, username, email, password, date(birthday) birthday, gender, website, location, signature,
      avatar, notes, nullif(activated, 0) activated, theme, language,
      (select name from groups where id = primary_group_id) role,
      (select group_concat(group_id) from (select group_id from groups_users where user_id = u.id order by 1)) groups
    from users u;
  select 'group ' || id id, name, description, nullif(admin, 0) admin, nullif(super_mod, 0) super_mod,
      nullif(mod, 0) mod, nullif(guest, 0) guest, nullif(banned, 0) banned, nullif(mod_edituser, 0) mod_edituser,
      nullif(mod_banuser, 0) mod_banuser, nullif(editpost, 0) editpost, nullif(deletepost, 0) deletepost,
      nullif(deletetopic, 0) deletetopic, nullif(posttopic, 0) posttopic, nullif(postreply, 0) postreply,
      nullif(viewhidden, 0) viewhidden, nullif(makehidden, 0) makehidden
    from groups;
  select 'report ' || id id, post_id post, reason, iif(zapped is null, null, 'yes') read from reports;
  select 'conversation ' || id id, subject, nullif(trash, 0) trash, nullif(draft, 0) draft,
      (select username from users where id = to_user_id) recipient,
      (select group_concat(message, ' | ') from messages where conversation_id = c.id) messages
    from conversations c;
  select 'plugin ' || name id, enabled from plugin_registry;
  select 'plugin setting ' || key id, hex(value) value from plugin_store;
  -- Settings are pickled. The cases are a Boolean, a small number and a short string.
  select 'setting ' || key id, case
      when hex(substr(value, 3, 1)) in ('88', '89') then iif(hex(substr(value, 3, 1)) = '88', 'on', 'off')
      when hex(substr(value, 3, 1)) = '4B' then unicode(cast(substr(value, 4, 1) as text))
      when hex(substr(value, 12, 1)) = '8C' then cast(substr(value, 14, length(value) - 15) as text)
      else hex(value) end value
    from settings;
