mkdir -p data logs htdocs/static/ext htdocs/media/ext htdocs/media/uploaded/images
python "$APP/../shared/manage.py" evolve --execute --noinput
python "$APP/../shared/manage.py" shell <"$APP/seed.py"
