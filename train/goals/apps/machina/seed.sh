# The editor would fetch its icons from a CDN, so a copy that does not is served in its place.
editor=machina/build/js/machina.editor.min.js
mkdir -p "static/$(dirname $editor)"
sed 's/spellChecker:/autoDownloadFontAwesome:false,&/' \
  "$WORK"/venvs/machina/lib/*/site-packages/machina/static/$editor >static/$editor
python "$APP/../shared/manage.py" migrate
python "$APP/../shared/manage.py" shell <"$APP/seed.py"
python "$APP/../shared/manage.py" rebuild_index --noinput
