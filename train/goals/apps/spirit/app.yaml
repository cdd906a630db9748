start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /
databases: [site.db]
login:
  page: /user/login/
  fields: {username: sam, password: big-ring-42}
  proof: Log out
facts: |
  select 'topic ' || id id, title, (select title from spirit_category_category where id = category_id) category,
      nullif(is_pinned, 0) pinned, nullif(is_globally_pinned, 0) pinned_everywhere, nullif(is_closed, 0) closed,
      nullif(is_removed, 0) removed,
      (select 1 from spirit_topic_favorite_topicfavorite where topic_id = t.id) favourite,
      (select 1 from spirit_topic_notification_topicnotification where topic_id = t.id and user_id = 1 and is_active)
        notify,
      (select group_concat(user_id) from
        (select user_id from spirit_topic_private_topicprivate where topic_id = t.id order by 1)) members
    from spirit_topic_topic t;
  select 'comment ' || id id, topic_id topic, comment text, nullif(is_removed, 0) removed,
      (select 1 from spirit_comment_like_commentlike where comment_id = c.id) liked,
      (select reason from spirit_comment_flag_flag where comment_id = c.id and user_id = 1) reported,
      (select nullif(is_closed, 0) from spirit_comment_flag_commentflag where comment_id = c.id) report_closed
    from spirit_comment_comment c where action = 0;
  select 'category ' || id id, title, parent_id parent, description, color, is_global global,
      nullif(is_closed, 0) closed, nullif(is_removed, 0) removed
    from spirit_category_category;
  select 'user ' || u.id id, username, email, first_name, last_name, location, timezone, is_active active,
      is_moderator moderator, is_administrator administrator
    from auth_user u join spirit_user_userprofile p on p.user_id = u.id;
  select 'setting' id, max(iif(key = 'site_name', value, null)) name,
      max(iif(key = 'site_description', value, null)) description,
      max(iif(key = 'topics_per_page', value, null)) topics_per_page,
      coalesce(max(iif(key = 'comments_per_page', value, null)), '20') comments_per_page
    from djconfig_config;
