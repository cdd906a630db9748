start: >
  RT_SITE_CONFIG=$APP/config.pm RT_SITE_CONFIG_DIR=$STATE
  exec /usr/share/request-tracker5/libexec/rt-server --server Standalone --host 127.0.0.1 --port $PORT
home: /
databases: [rt.db, sessions.db]
login:
  page: /
  fields: {user: mira, pass: quiet-lantern-38}
  proof: Logged in as
facts: |
  select 'ticket ' || id id, subject subject, status status, type type, nullif(effectiveid, id) merged_into,
      nullif(priority, 0) priority, nullif(finalpriority, 0) final_priority, nullif(timeestimated, 0) estimate,
      nullif(timeworked, 0) worked, nullif(timeleft, 0) time_left, nullif(date(starts), '1970-01-01') starts,
      nullif(date(started), '1970-01-01') started, nullif(date(due), '1970-01-01') due,
      nullif(date(told), '1970-01-01') told, queue queue,
      (select name from users where id = owner and name != 'Nobody') owner
    from tickets;
  select lower(substr(domain, 5, length(domain) - 9)) || ' ' || instance || ' ' || g.name id,
      group_concat(coalesce(u.name, memberid)) people
    from groups g join groupmembers on groupid = g.id left join users u on u.id = memberid
    where domain like '%-Role' and not (domain = 'RT::Ticket-Role' and g.name = 'Owner') group by g.id;
  select 'ticket ' || objectid || ' ' || lower(t.type) id,
      group_concat(replace(cast(content as text), '&nbsp;', ' '), ' | ') text
    from transactions t join attachments on transactionid = t.id
    where objecttype = 'RT::Ticket' and t.type not like '%EmailRecord' and length(content) > 0 group by 1;
  select 'link ' || replace(base || ' ' || type || ' ' || target, 'fsck.com-rt://harbour.example/ticket/', '') id,
      'yes' present
    from links;
  select lower(substr(objecttype, 5)) || ' ' || objectid || ' ' || f.name id, group_concat(content) value
    from objectcustomfieldvalues v join customfields f on f.id = customfield where not v.disabled group by 1;
  select 'queue ' || id id, name name, description description, correspondaddress reply_address,
      commentaddress comment_address, lifecycle lifecycle, subjecttag tag, nullif(sortorder, 0) position,
      iif(sladisabled, null, 1) sla, nullif(disabled, 0) disabled
    from queues;
  select 'user ' || iif(id > 41, 'new', id) id, name name, password password, emailaddress email, realname real_name,
      nickname nickname, organization organization, lang language, timezone zone, homephone home_phone,
      workphone work_phone, mobilephone mobile_phone, pagerphone pager, address1 address1, address2 address2, city city,
      state state, zip zip, country country, signature signature, comments comments, gecos gecos,
      freeformcontactinfo extra, (select nullif(disabled, 0) from principals where id = u.id) disabled,
      (select 1 from groupmembers join groups g on g.id = groupid where memberid = u.id and g.name = 'Privileged') staff
    from users u;
  select 'group ' || iif(id > 65, 'new', id) id, name name, description description,
      (select nullif(disabled, 0) from principals where id = g.id) disabled,
      (select group_concat(name) from (select coalesce(u.name, memberid) name from groupmembers
        left join users u on u.id = memberid where groupid = g.id order by 1)) members
    from groups g where domain = 'UserDefined';
  select 'article ' || id id, name name, summary summary, class class, nullif(sortorder, 0) position,
      nullif(disabled, 0) disabled
    from articles;
  select 'asset ' || id id, name name, description description, status status, catalog catalog from assets;
  select 'field ' || id id, name name, description description, type type, disabled disabled,
      (select group_concat(name) from customfieldvalues where customfield = f.id) choices,
      (select group_concat(objectid) from objectcustomfields where customfield = f.id) applied
    from customfields f;
  select 'class ' || id id, name name, description description, disabled disabled from classes;
  select 'catalog ' || id id, name name, description description, disabled disabled from catalogs;
  select 'role ' || id id, name name from customroles;
  select 'topic ' || id id, name name from topics;
  select 'scrip ' || id id, description description, disabled disabled from scrips;
  select 'template ' || id id, name name, description description, length(content) size from templates;
  select 'right ' || id id, rightname name from acl;
  select 'token ' || id id, description description from authtokens;
  select 'configuration ' || id id, name name, disabled disabled from configurations;
  -- Preferences, bookmarks, saved searches and dashboards, as Perl's Storable in Base64.
  select 'attribute ' || name || ' of ' || objectid id, group_concat(content) content from attributes
    where name not in ('RecentlyViewedTickets', 'ContentHistory') and name not like '%CacheNeedsUpdate' group by 1;
