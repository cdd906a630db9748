export RT_SITE_CONFIG=$APP/config.pm RT_SITE_CONFIG_DIR=$PWD
sqlite3 sessions.db 'create table sessions (id text primary key, a_session text)'
/usr/sbin/rt-setup-database-5 --action init --dba-password ''
perl -I/usr/share/request-tracker5/lib "$APP/seed.pl"
