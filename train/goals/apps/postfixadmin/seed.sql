insert into domain (domain, description, aliases, mailboxes, maxquota, quota, transport, backupmx, active, password_expiry)
  select column1, column2, column3, column4, 2000, 20000, 'virtual', column5, column6, 365 from (values
    ('alderdental.example', 'Alder Dental Practice', 20, 10, 0, 1),
    ('brightbikes.example', 'Bright Bikes shop', 30, 15, 0, 1),
    ('bright-bikes.example', 'Spelling with a hyphen', 10, 10, 0, 1),
    ('brightcycles.example', 'Former trading name', 10, 10, 0, 1),
    ('harbourhost.example', 'Our own mail', 50, 25, 0, 1),
    ('kestrellaw.example', 'Kestrel solicitors', 20, 12, 0, 1),
    ('oakchoir.example', 'Oak Street Choir', 10, 5, 0, 0),
    ('summerfair.example', 'Town fair, now over', 10, 5, 0, 1));

insert into mailbox (username, password, name, maildir, quota, local_part, domain, active, password_expiry)
  select column1 || '@' || column2 || '.example', 'first-post-19', column3, column2 || '.example/' || column1 || '/',
      column4 * 1024000, column1, column2 || '.example', column5, '2099-01-01 00:00:00' from (values
    ('reception', 'alderdental', 'Front Desk', 1000, 1),
    ('helen', 'alderdental', 'Helen Alder', 1000, 1),
    ('yusuf', 'alderdental', 'Yusuf Demir', 500, 1),
    ('locum', 'alderdental', 'Locum Dentist', 250, 0),
    ('anna', 'brightbikes', 'Anna Kowalski', 1000, 1),
    ('annabel', 'brightbikes', 'Annabel Reid', 500, 1),
    ('marco', 'brightbikes', 'Marco Bellini', 500, 1),
    ('workshop', 'brightbikes', 'Repair Workshop', 500, 1),
    ('intern', 'brightbikes', 'Summer Intern', 100, 1),
    ('dana', 'harbourhost', 'Dana Whitlock', 2000, 1),
    ('felix', 'harbourhost', 'Felix Oduya', 1000, 1),
    ('anna', 'kestrellaw', 'Anna Lindqvist', 1500, 1),
    ('george', 'kestrellaw', 'George Mbeki', 1500, 1),
    ('priya', 'kestrellaw', 'Priya Nair', 1000, 1),
    ('tom', 'kestrellaw', 'Tom Hargreves', 500, 1),
    ('secretary', 'oakchoir', 'Choir Secretary', 250, 1));

insert into alias (address, goto, domain, active) select username, username, domain, active from mailbox;
insert into alias (address, goto, domain, active)
  select column1 || '@' || column2 || '.example', column3, column2 || '.example', column4 from (values
    ('info', 'alderdental', 'reception@alderdental.example', 1),
    ('appointments', 'alderdental', 'reception@alderdental.example', 1),
    ('invoices', 'alderdental', 'helen@alderdental.example', 1),
    ('info', 'brightbikes', 'anna@brightbikes.example', 1),
    ('sales', 'brightbikes', 'anna@brightbikes.example,marco@brightbikes.example', 1),
    ('sale2024', 'brightbikes', 'marco@brightbikes.example', 1),
    ('repairs', 'brightbikes', 'workshop@brightbikes.example', 1),
    ('jobs', 'brightbikes', 'anna@brightbikes.example', 0),
    ('support', 'harbourhost', 'dana@harbourhost.example,felix@harbourhost.example', 1),
    ('billing', 'harbourhost', 'dana@harbourhost.example', 1),
    ('info', 'kestrellaw', 'tom@kestrellaw.example', 1),
    ('partners', 'kestrellaw', 'anna@kestrellaw.example,george@kestrellaw.example', 1),
    ('conveyancing', 'kestrellaw', 'george@kestrellaw.example,priya@kestrellaw.example', 1),
    ('tickets', 'oakchoir', 'secretary@oakchoir.example', 1));
insert into alias_domain (alias_domain, target_domain, active) values ('bright-bikes.example', 'brightbikes.example', 1);

insert into vacation (email, subject, body, cache, domain, active, activefrom, activeuntil, interval_time) values
  ('george@kestrellaw.example', 'In court', 'I am in court and will answer when I am back.', '', 'kestrellaw.example',
    1, '2025-01-06 00:00:00', '2099-01-01 00:00:00', 0);
update alias set goto = goto || ',george#kestrellaw.example@autoreply.harbourhost.example'
  where address = 'george@kestrellaw.example';

insert into admin (username, password, superadmin, active) values
  ('dana@harbourhost.example', 'salt-marsh-73', 1, 1),
  ('felix@harbourhost.example', 'first-post-19', 0, 1),
  ('anna@brightbikes.example', 'first-post-19', 0, 1),
  ('helen@alderdental.example', 'first-post-19', 0, 1),
  ('it@kestrellaw.example', 'first-post-19', 0, 1),
  ('contractor@fixit.example', 'first-post-19', 0, 1);
insert into domain_admins (username, domain, active) values
  ('dana@harbourhost.example', 'ALL', 1),
  ('felix@harbourhost.example', 'harbourhost.example', 1),
  ('felix@harbourhost.example', 'brightcycles.example', 1),
  ('anna@brightbikes.example', 'brightbikes.example', 1),
  ('helen@alderdental.example', 'alderdental.example', 1),
  ('it@kestrellaw.example', 'kestrellaw.example', 1),
  ('contractor@fixit.example', 'alderdental.example', 1);

insert into fetchmail (domain, mailbox, src_server, src_auth, src_user, src_password, src_folder, poll_time, protocol,
    usessl, keep, active, extra_options, returned_text, mda, sslcertpath, sslfingerprint)
  select column1, column2, column3, 'password', column4, 'b2xkLXBvc3QtMTE=', '', 10, column5, 1, 0, 1, '', '', '', '', ''
  from (values
    ('alderdental.example', 'helen@alderdental.example', 'pop.townnet.example', 'halder', 'POP3'),
    ('brightbikes.example', 'marco@brightbikes.example', 'imap.velomail.example', 'mbellini', 'IMAP'),
    ('kestrellaw.example', 'priya@kestrellaw.example', 'imap.oldfirm.example', 'pnair', 'IMAP'));

insert into log (timestamp, username, domain, action, data) values
  ('2025-03-03 09:12:00', 'helen@alderdental.example', 'alderdental.example', 'create_mailbox', 'locum@alderdental.example'),
  ('2025-04-14 10:40:00', 'anna@brightbikes.example', 'brightbikes.example', 'create_mailbox', 'intern@brightbikes.example'),
  ('2025-04-22 15:05:00', 'anna@brightbikes.example', 'brightbikes.example', 'edit_alias', 'jobs@brightbikes.example'),
  ('2025-05-06 08:31:00', 'it@kestrellaw.example', 'kestrellaw.example', 'edit_alias', 'partners@kestrellaw.example');

update domain set created = '2025-01-06 09:00:00', modified = '2025-02-10 11:30:00';
update mailbox set created = '2025-01-06 09:00:00', modified = '2025-03-03 09:12:00';
update alias set created = '2025-01-06 09:00:00', modified = '2025-03-03 09:12:00';
update alias_domain set created = '2025-01-06 09:00:00', modified = '2025-01-06 09:00:00';
update admin set created = '2025-01-06 09:00:00', modified = '2025-01-06 09:00:00';
