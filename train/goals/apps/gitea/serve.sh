# Gitea remembers where its files are, so each copy of the seed gets a configuration of its own.
cat >app.ini <<END
APP_NAME = Crumb Code
[server]
HTTP_ADDR = 127.0.0.1
HTTP_PORT = $PORT
ROOT_URL = $ORIGIN/
DISABLE_SSH = true
OFFLINE_MODE = true
[database]
DB_TYPE = sqlite3
SQLITE_TIMEOUT = 10000
[security]
INSTALL_LOCK = true
DISABLE_WEBHOOKS = true
[repository]
DISABLE_MIGRATIONS = true
[indexer]
ISSUE_INDEXER_TYPE = db
[cache]
ITEM_TTL = -1
; The front server waits for every request to end, and the stream of events never would.
[ui.notification]
EVENT_SOURCE_UPDATE_TIME = -1
[cron.update_checker]
ENABLED = false
[actions]
ENABLED = false
[log]
LEVEL = Warn
END
export HOME=$PWD GITEA_I_AM_BEING_UNSAFE_RUNNING_AS_ROOT=true
exec "$WORK/programs/gitea/bin/gitea" --work-path "$PWD" --config "$PWD/app.ini" "${@:-web}"
