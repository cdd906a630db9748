python "$APP/../shared/manage.py" migrate
python "$APP/../shared/manage.py" shell <"$APP/seed.py"
