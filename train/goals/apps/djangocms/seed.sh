python "$APP/../shared/manage.py" migrate
python "$APP/../shared/manage.py" shell -c "import runpy; runpy.run_path('$APP/seed.py')"
