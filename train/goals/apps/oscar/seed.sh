mkdir media
python "$APP/../shared/manage.py" migrate
python "$APP/../shared/manage.py" shell <"$APP/seed.py"
python "$APP/../shared/manage.py" rebuild_index --noinput
