start: |
  sed -i "s|^web = .*|web = $ORIGIN/desk/|" config.ini
  # The server refuses to run as root, and an ordinary user owns the copy already.
  [ "$(id -u)" != 0 ] || { chown -R nobody . && user='-u nobody'; }
  exec roundup-server $user -n 127.0.0.1 -p $PORT "desk=$STATE"
home: /desk/
databases: [db/db]
login:
  page: /desk/
  fields: {__login_name: admin, __login_password: front-desk-42}
  proof: Logout
facts: |
  select 'issue ' || i.id id, _title title, nullif(i.__retired__, 0) retired,
      (select _name from _status where id = i._status) status,
      (select _name from _priority where id = i._priority) priority,
      (select _username from _user where id = _assignedto) assignee,
      (select group_concat(linkid) from issue_keyword where nodeid = i.id) keywords,
      (select group_concat(linkid) from issue_superseder where nodeid = i.id) superseder,
      (select group_concat(_username) from issue_nosy join _user u on u.id = linkid where nodeid = i.id) nosy,
      (select group_concat(cast(readfile('db/files/msg/0/msg' || linkid) as text), ' | ')
        from issue_messages where nodeid = i.id) notes
    from _issue i;
  select 'user ' || _username id, _realname name, _address email, _alternate_addresses aliases, _phone phone,
      _organisation organisation, _roles roles, _timezone timezone, _password password, nullif(__retired__, 0) retired
    from _user;
  select 'keyword ' || id id, _name name, nullif(__retired__, 0) retired from _keyword;
  select 'status ' || id id, _name name, nullif(__retired__, 0) retired from _status;
  select 'priority ' || id id, _name name, nullif(__retired__, 0) retired from _priority;
  select 'query ' || id id, _name name, _url url from _query;
