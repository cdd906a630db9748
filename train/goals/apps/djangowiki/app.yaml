start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /
databases: [site.db]
login:
  page: /_accounts/login/
  fields: {username: sam, password: curtain-up-42}
  proof: Log out
facts: |
  select 'article ' || a.id id, title, content, nullif(user_message, '') summary,
      nullif(locked, 0) locked, nullif(deleted, 0) deleted,
      (select username from auth_user where id = owner_id) owner,
      (select name from auth_group where id = group_id) "group",
      iif(group_read, null, 'no') group_read, iif(group_write, null, 'no') group_write,
      iif(other_read, null, 'no') other_read, iif(other_write, null, 'no') other_write
    from wiki_article a join wiki_articlerevision r on r.id = current_revision_id;
  select 'article ' || u.article_id id, coalesce(p.slug || '/', '') || u.slug path
    from wiki_urlpath u left join wiki_urlpath p on p.id = u.parent_id;
  select 'file ' || a.reusableplugin_ptr_id id, original_filename name, description, nullif(deleted, 0) deleted
    from wiki_attachments_attachment a join wiki_attachments_attachmentrevision r on r.id = current_revision_id;
  select 'watch ' || object_id id, 1 edits, nullif(send_emails, 0) emails from nyt_subscription;
  select 'user ' || username id, email from auth_user;
