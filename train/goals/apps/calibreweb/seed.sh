CALIBRE_DBPATH=$PWD CACHE_DIR=$PWD/cache python -B "$APP/seed.py"
