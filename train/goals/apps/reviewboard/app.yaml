start: |
  sqlite3 site.db "update django_site set domain = '${ORIGIN#http://}'"
  HOME=$STATE/data exec python $APP/../shared/manage.py runserver --noreload --insecure 127.0.0.1:$PORT
home: /dashboard/
databases: [site.db]
login:
  page: /account/login/
  fields: {username: maya, password: quiet-harbor-38}
  proof: Log out
facts: |
  select 'request ' || id id, summary, description, testing_done, branch, bugs_closed bugs, status, public,
      (select username from auth_user where id = submitter_id) owner,
      (select group_concat(username) from (select username from auth_user u
        join reviews_reviewrequest_target_people on user_id = u.id where reviewrequest_id = r.id order by 1)) people,
      (select group_concat(name) from (select name from reviews_group g
        join reviews_reviewrequest_target_groups on group_id = g.id where reviewrequest_id = r.id order by 1)) groups,
      (select group_concat(to_reviewrequest_id) from reviews_reviewrequest_depends_on
        where from_reviewrequest_id = r.id) depends,
      (select 'yes' from accounts_profile_starred_review_requests where reviewrequest_id = r.id) starred,
      (select nullif(visibility, 'V') from accounts_reviewrequestvisit
        where review_request_id = r.id and user_id = 1) hidden,
      (select 'yes' from reviews_reviewrequestdraft where review_request_id = r.id) draft
    from reviews_reviewrequest r;
  select 'review ' || id id, review_request_id request, public, nullif(ship_it, 0) ship_it, base_reply_to_id reply_to,
      trim(body_top || ' ' || body_bottom || ' ' || ifnull((select group_concat(text, ' ') from reviews_generalcomment c
        join reviews_review_general_comments on generalcomment_id = c.id where review_id = r.id), '')) text
    from reviews_review r;
  select 'issue ' || id id, issue_status status from reviews_generalcomment where issue_opened;
  select 'group ' || id id, name, display_name, mailing_list, email_list_only, is_default_group, invite_only, visible,
      (select group_concat(username) from (select username from auth_user u
        join reviews_group_users on user_id = u.id where group_id = g.id order by 1)) members,
      (select 'yes' from accounts_profile_starred_groups where group_id = g.id) starred
    from reviews_group g;
  select 'default ' || id id, name, file_regex pattern,
      (select group_concat(group_id) from reviews_defaultreviewer_groups where defaultreviewer_id = d.id) groups,
      (select group_concat(user_id) from reviews_defaultreviewer_people where defaultreviewer_id = d.id) people
    from reviews_defaultreviewer d;
  select 'user ' || u.id id, username, first_name, last_name, email, password, is_active active, is_staff staff,
      is_superuser superuser, should_send_email, should_send_own_updates, syntax_highlighting, is_private private,
      open_an_issue, ifnull(default_use_rich_text, 1) markdown, timezone,
      ifnull(json_extract(nullif(settings, ''), '$.enable_desktop_notifications'), 1) desktop_notifications,
      (select group_concat(permission_id) from auth_user_user_permissions where user_id = u.id) permissions
    from auth_user u left join accounts_profile on user_id = u.id;
  select 'setting ' || key id, value from siteconfig_siteconfiguration, json_each(settings)
    where value not in (0, '', '[]', '{}');
  select 'token ' || id id, user_id user, note from webapi_webapitoken;
  select 'webhook ' || id id, url from notifications_webhooktarget;
  select 'repository ' || id id, name from scmtools_repository;
  select 'application ' || id id, name from reviewboard_oauth_application;
  select 'integration ' || id id, name from integrations_integrationconfig;
  select 'extension ' || id id, nullif(enabled, 0) enabled from extensions_registeredextension;
  select 'permission group ' || id id, name from auth_group;
  select 'local site ' || id id, name from site_localsite;
