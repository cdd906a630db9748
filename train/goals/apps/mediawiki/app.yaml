start: MW_CONFIG_FILE=$APP/LocalSettings.php exec php -S 127.0.0.1:$PORT -t "$WORK/debian/usr/share/mediawiki"
home: /index.php/Main_Page
databases: [wiki.sqlite, wikicache.sqlite, wiki_jobqueue.sqlite]
login:
  page: /index.php?title=Special:UserLogin
  fields: {wpName: Maya, wpPassword: green-beans-42}
  proof: Log out
facts: |
  select iif(page_namespace = 0, 'page ', 'page ' || page_namespace || ':') || page_title id,
      cast(old_text as text) text, nullif(rev_minor_edit, 0) minor,
      nullif(cast(comment_text as text), 'First draft') summary,
      (select group_concat(pr_type || '=' || pr_level) from page_restrictions where pr_page = page_id) protection
    from page join revision on rev_id = page_latest join slots on slot_revision_id = rev_id
    join content on content_id = slot_content_id join text on 'tt:' || old_id = cast(content_address as text)
    left join revision_comment_temp on revcomment_rev = rev_id left join comment on comment_id = revcomment_comment_id;
  select 'user ' || user_name id, cast(user_real_name as text) name, hex(user_password) password,
      (select group_concat(ug_group) from user_groups where ug_user = user_id) groups,
      (select group_concat(ipb_expiry) from ipblocks where ipb_user = user_id) blocked
    from user;
  select 'watch ' || wl_title id, group_concat(wl_user) user from watchlist where wl_namespace % 2 = 0 group by 1;
  -- Merely opening some pages stores a token or the state of a filter panel.
  select 'option ' || up_property id, group_concat('=' || cast(up_value as text)) value from user_properties
    where up_property not like '%token' and up_property not like 'rcfilters%' group by 1;
