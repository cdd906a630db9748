sqlite3 app.db "update settings set config_port = $PORT"
CALIBRE_DBPATH=$STATE CACHE_DIR=$STATE/cache exec python -B "$APP/serve.py" -i 127.0.0.1
