start: FOSSIL_HOME=$STATE exec fossil server --nojail --port 127.0.0.1:$PORT --baseurl $ORIGIN repo.fossil
home: /
databases: [repo.fossil]
login:
  page: /login
  fields: {u: ines, p: low-water-mark-5}
  proof: Logout
# An artifact is compressed behind four bytes of length. The text of a page or a post is its W card.
# The size is doubled because SQLite leaves alone what is as long as its stated size.
facts: |
  create temp view written as
    with artifact as (select rid, cast(sqlar_uncompress(substr(content, 5), 2 * size) as text) cards from blob),
      card as (select rid, substr(cards, instr(cards, char(10) || 'W ') + 3) w from artifact)
    select rid, substr(w, instr(w, char(10)) + 1, cast(w as integer)) text from card;
  select 'ticket ' || row_number() over (order by tkt_ctime) id, title, type, status, priority, severity, resolution,
      subsystem, foundin,
      (select group_concat(icomment, ' | ') from ticketchng where tkt_id = t.tkt_id and icomment != '') comments
    from ticket t;
  select 'wiki ' || substr(tagname, 6) id, 1 present, (select text from written where rid = newest) text
    from (select tagname, rid newest, max(mtime) from tag join tagxref using (tagid)
      where tagname glob 'wiki-*' group by tagname);
  select 'post ' || row_number() over (order by fmtime) id, (select comment from event where objid = fpid) title,
      (select text from written where rid = fpid) text
    from forumpost;
  select 'check-in ' || comment id, ecomment comment, euser user, bgcolor,
      (select group_concat(substr(tagname, 5)) from tag join tagxref using (tagid)
        where rid = objid and tagname glob 'sym-*' and tagtype > 0) tags
    from event where type = 'ci';
  select 'technote ' || objid id, comment from event where type = 'e';
  -- Saving a user sorts the letters of the capabilities.
  select 'user ' || login id, 1 present, info, nullif(pw != '', 0) password,
      (select group_concat(letter, '') from (select substr(cap, value, 1) letter
        from generate_series(1, length(cap)) order by letter)) capabilities
    from user;
  select 'report ' || rn id, title from reportfmt;
  select 'setting ' || name id, value from config
    where name in ('project-name', 'project-description', 'short-project-name', 'index-page', 'email-url',
      'download-tag', 'self-register', 'localauth', 'default-skin') or name glob 'timeline-*' or name glob 'search-*';
