python "$APP/../shared/manage.py" migrate --run-syncdb
python "$APP/../shared/manage.py" shell_scoped --override <"$APP/seed.py"
