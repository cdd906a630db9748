start: exec python $APP/../shared/manage.py runserver --noreload 127.0.0.1:$PORT
home: /
databases: [site.db]
login:
  page: /admin/login/?next=/
  fields: {username: sam, password: hill-walk-42}
  proof: Moderation queue
facts: |
  select 'topic ' || id id, subject, (select name from forum_forum where id = forum_id) forum,
      case type when 1 then 'sticky' when 2 then 'announcement' end type, iif(status = 1, 1, null) locked,
      (select group_concat(user_id) from forum_conversation_topic_subscribers where topic_id = t.id) subscribers
    from forum_conversation_topic t;
  select 'post ' || id id, topic_id topic, subject, content, approved from forum_conversation_post;
  select 'poll ' || id id, question from forum_polls_topicpoll;
  select 'vote ' || id id, (select text from forum_polls_topicpolloption where id = poll_option_id) choice
    from forum_polls_topicpollvote;
  select 'profile ' || user_id id, signature from forum_member_forumprofile;
  select 'forum ' || id id, name from forum_forum;
