# The schedule editor ships as source.
cp -r "$WORK"/venvs/pretalx/lib/*/site-packages/pretalx/frontend/schedule-editor editor
(cd editor && npm ci --silent --ignore-scripts --no-audit --no-fund &&
  OUT_DIR=../static BASE_URL=/static/ npm run build)
rm -rf editor
python "$APP/../shared/manage.py" migrate --run-syncdb
python "$APP/../shared/manage.py" shell --unsafe-disable-scopes <"$APP/seed.py"
