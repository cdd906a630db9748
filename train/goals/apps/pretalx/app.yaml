start: exec python $APP/../shared/manage.py runserver --noreload --nostatic --skip-checks 127.0.0.1:$PORT
home: /orga/event/conf/
databases: [db.sqlite3]
login:
  page: /orga/login/
  fields: {login_email: hana@example.org, login_password: tall-ladder-27}
  proof: Hana Novak
facts: |
  select 'proposal ' || id id, title, abstract, description, state, pending_state pending, duration, notes,
      internal_notes, nullif(is_featured, 0) featured, nullif(do_not_record, 0) unrecorded,
      (select iif(json_valid(name), name ->> 'en', name) from submission_track where id = track_id) track,
      (select iif(json_valid(name), name ->> 'en', name) from submission_submissiontype
        where id = submission_type_id) type,
      (select group_concat(tag) from submission_tag g join submission_submission_tags on tag_id = g.id
        where submission_id = s.id) tags,
      (select group_concat(name) from person_user u join submission_speakerrole on user_id = u.id
        where submission_id = s.id) speakers,
      (select group_concat(text, ' | ') from submission_submissioncomment where submission_id = s.id) comments
    from submission_submission s;
  select 'review of ' || submission_id id, text, score from submission_review;
  select 'person ' || u.id id, name, email, biography, nullif(has_arrived, 0) arrived
    from person_user u left join person_speakerprofile on user_id = u.id;
  -- A text that can be translated is stored as JSON once its form has been saved.
  select 'room ' || id id, iif(json_valid(name), name ->> 'en', name) name, capacity from schedule_room;
  select 'track ' || id id, iif(json_valid(name), name ->> 'en', name) name, color from submission_track;
  select 'type ' || id id, iif(json_valid(name), name ->> 'en', name) name, default_duration minutes
    from submission_submissiontype;
  select 'tag ' || id id, tag from submission_tag;
  select 'question ' || id id, question, variant, target from submission_question;
  select 'mail ' || id id, subject, iif(sent is null, 'waiting', 'sent') state from mail_queuedmail;
  select 'cfp' id, deadline from submission_cfp;
  select 'event ' || slug id, iif(json_valid(name), name ->> 'en', name) name, is_public public,
      date_from, date_to, email, timezone
    from event_event;
  select 'invite ' || id id, email from event_teaminvite;
  select 'release ' || id id, version from schedule_schedule;
