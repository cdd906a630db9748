start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /dashboard/
databases: [site.db]
login:
  page: /login/
  fields: {username: sam, password: hill-walk-42}
  proof: Logout
facts: |
  select 'ticket ' || id id, title, description, status, priority, nullif(on_hold, 0) held, date(due_date) due,
      submitter_email submitter, (select title from helpdesk_queue where id = queue_id) queue,
      (select username from auth_user where id = assigned_to_id) owner,
      (select group_concat(comment, ' | ') from helpdesk_followup where ticket_id = t.id and comment != '') comments,
      (select group_concat(depends_on_id) from helpdesk_ticketdependency where ticket_id = t.id) needs,
      (select group_concat(name) from helpdesk_checklist where ticket_id = t.id) checklists
    from helpdesk_ticket t;
  select 'settings ' || user_id id, email_on_ticket_assign, email_on_ticket_change, login_view_ticketlist,
      tickets_per_page, use_email_as_submitter, ticket_respond_layout
    from helpdesk_usersettings;
  select 'ignored ' || id id, name, email_address address from helpdesk_ignoreemail;
  select 'saved query ' || id id, title from helpdesk_savedsearch;
  select 'queue ' || id id, title from helpdesk_queue;
  select 'article ' || id id, title, answer, votes from helpdesk_kbitem;
  select 'user ' || username id, email, password from auth_user;
  select 'reply ' || id id, name, body from helpdesk_presetreply;
