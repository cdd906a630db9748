start: exec python manage.py runserver --noreload --skip-checks 127.0.0.1:$PORT
home: /admin/
databases: [db.sqlite3]
login:
  page: /admin/login/
  fields: {username: nora, password: rye-bread-42}
  proof: Log out
facts: |
  select 'page ' || p.id id, title, slug, live, depth, seo_title, search_description, summary, event_date,
      nullif(show_in_menus, 0) in_menus, nullif(locked, 0) locked, nullif(has_unpublished_changes, 0) draft,
      nullif(draft_title, title) draft_title, nullif(content ->> 'summary', summary) draft_summary,
      (select count(*) from wagtailcore_pageviewrestriction where page_id = p.id having count(*)) private,
      (select count(*) from wagtailcore_workflowstate where object_id = p.id having count(*)) in_moderation
    from wagtailcore_page p left join home_article on page_ptr_id = p.id
    left join wagtailcore_revision r on r.id = latest_revision_id;
  select 'user ' || username id, first_name, last_name, email, password, is_active active, is_superuser admin,
      (select group_concat(name) from auth_user_groups join auth_group g on g.id = group_id
        where user_id = u.id) groups,
      nullif(theme, 'system') theme, nullif(density, 'default') density, nullif(contrast, 'system') contrast,
      preferred_language language, current_time_zone time_zone,
      nullif(submitted_notifications, 1) on_submitted, nullif(approved_notifications, 1) on_approved,
      nullif(rejected_notifications, 1) on_rejected, nullif(updated_comments_notifications, 1) on_comments
    from auth_user u left join wagtailusers_userprofile on user_id = u.id;
  select 'supplier ' || id id, name, town, nullif(organic, 0) organic from home_supplier;
  select 'redirect ' || old_path id, redirect_link link, redirect_page_id page, is_permanent permanent
    from wagtailredirects_redirect;
  select 'collection ' || id id, name, nullif(depth, 2) depth from wagtailcore_collection;
  select 'group ' || id id, name from auth_group;
  select 'site ' || id id, site_name name, hostname, port from wagtailcore_site;
  select 'workflow ' || id id, name, active from wagtailcore_workflow;
  select 'comment ' || id id, text from wagtailcore_comment;
