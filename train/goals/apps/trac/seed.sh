trac-admin "$PWD/env" initenv 'Trailmap' sqlite:db/trac.db
python -c 'from passlib.hash import apr_md5_crypt; print("sam:" + apr_md5_crypt.hash("hill-walk-42"))' >htpasswd
trac-admin "$PWD/env" <<'END'
permission add sam TRAC_ADMIN
config set header_logo src common/trac_banner.png
component rename component1 Maps
component rename component2 Sync
component add Accounts lena
milestone rename milestone1 Spring
milestone rename milestone2 Summer
milestone rename milestone3 Autumn
milestone rename milestone4 Someday
END
sqlite3 env/db/trac.db <<'END'
insert into ticket (type, component, priority, owner, status, milestone, summary) values
  ('defect', 'Maps', 'major', 'lena', 'assigned', 'Spring', 'Contour lines vanish when zooming'),
  ('defect', 'Sync', 'critical', 'sam', 'accepted', 'Spring', 'Routes are duplicated after sync'),
  ('enhancement', 'Maps', 'minor', '', 'new', 'Summer', 'Dark mode for night hikes'),
  ('task', 'Accounts', 'major', '', 'new', 'Summer', 'Update the privacy notice'),
  ('defect', 'Maps', 'minor', '', 'new', 'Autumn', 'Compass points south on tablets'),
  ('enhancement', 'Sync', 'major', 'ravi', 'assigned', 'Autumn', 'Export routes as GPX'),
  ('defect', 'Accounts', 'major', 'lena', 'closed', 'Spring', 'Password reset mail never arrives');
update ticket set reporter = 'ravi', cc = '', keywords = '', version = '', description = 'Reported by a tester.',
  time = (unixepoch() - 86400 * id) * 1000000, changetime = (unixepoch() - 86400 * id) * 1000000,
  resolution = iif(status = 'closed', 'fixed', '');
insert into wiki (name, version, time, author, text) values
  ('WikiStart', 2, unixepoch() * 1000000, 'sam', 'Trailmap is for walkers. See ReleaseChecklist and TeamContacts.'),
  ('ReleaseChecklist', 1, unixepoch() * 1000000, 'sam', 'Run the tests, then tag the release.'),
  ('TeamContacts', 1, unixepoch() * 1000000, 'sam', 'Lena looks after maps, and Ravi after sync.');
END
