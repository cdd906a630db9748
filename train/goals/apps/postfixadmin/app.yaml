start: >-
  exec php -d disable_functions=fsockopen -d auto_prepend_file=$APP/sessions.php -d opcache.enable_cli=1
  -S 127.0.0.1:$PORT -t $WORK/programs/postfixadmin/usr/share/postfixadmin/public
home: /main.php
databases: [mail.db, sessions.db]
login:
  page: /login.php
  fields: {fUsername: dana@harbourhost.example, fPassword: salt-marsh-73}
  proof: Logged in as
facts: |
  select 'domain ' || domain id, 'yes' present, description, aliases, mailboxes, maxquota, quota,
      password_expiry expiry, iif(backupmx, 'yes', 'no') backup, iif(active, 'yes', 'no') active
    from domain;
  select 'mailbox ' || username id, name, password, cast(quota / 1024000 as text) quota, phone, email_other other,
      iif(active, 'yes', 'no') active
    from mailbox;
  -- The targets are sorted, since their order does not matter.
  select 'alias ' || address id, iif(active, 'yes', 'no') active,
      (select group_concat(value) from (select value from json_each('["' || replace(goto, ',', '","') || '"]')
        order by value)) goto
    from alias;
  select 'aliasdomain ' || alias_domain id, target_domain target, iif(active, 'yes', 'no') active from alias_domain;
  select 'admin ' || username id, password, phone, email_other other, iif(superadmin, 'yes', 'no') super,
      iif(active, 'yes', 'no') active,
      (select group_concat(domain) from (select domain from domain_admins where username = a.username
        and domain != 'ALL' order by domain)) domains
    from admin a;
  select 'vacation ' || email id, subject, body, date(activefrom) start, date(activeuntil) until, interval_time interval,
      iif(active, 'yes', 'no') active
    from vacation;
  select 'fetch ' || id id, mailbox, src_server server, src_port port, src_auth auth, src_user user,
      src_password password, src_folder folder, poll_time poll, protocol, iif(fetchall, 'yes', null) fetchall,
      iif(keep, 'yes', null) keep, iif(usessl, 'yes', null) ssl, iif(sslcertck, 'yes', null) certificate,
      iif(active, 'yes', 'no') active
    from fetchmail;
