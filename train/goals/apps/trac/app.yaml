start: exec tracd --single-env --hostname 127.0.0.1 --port $PORT --basic-auth "env,$STATE/htpasswd,Trailmap" env
home: /
databases: [env/db/trac.db]
login:
  page: /login
  basic: sam:hill-walk-42
  proof: logged in as
facts: |
  select 'ticket ' || id id, summary, description, type, component, priority, owner, status, resolution, milestone,
      version, keywords, cc, reporter,
      (select group_concat(newvalue, ' | ') from ticket_change
        where ticket = id and field = 'comment' and newvalue != '') comments
    from ticket;
  select 'wiki ' || name id, text, nullif(readonly, 0) readonly from wiki w
    where version = (select max(version) from wiki where name = w.name);
  select 'milestone ' || name id, 1 present, nullif(due, 0) due, nullif(completed, 0) completed, description
    from milestone;
  select 'component ' || name id, 1 present, owner, description from component;
  select 'version ' || name id, 1 present, description from version;
  select type || ' ' || name id, value position from enum;
  select 'permission ' || username || ' ' || action id, 1 present from permission;
  select 'report ' || id id, title from report;
  -- The session also remembers the last query and such, which is no change that a user would notice.
  select 'preference ' || name id, group_concat(value) value from session_attribute
    where authenticated and name in ('name', 'email', 'tz', 'language', 'dateinfo', 'lc_time', 'accesskeys',
      'pygments_style', 'ui.hide_help', 'ui.use_symbols') group by name;
  select 'edit ' || name id, group_concat(comment, ' | ') summary from wiki where comment != '' group by name;
