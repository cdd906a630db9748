wagtail start bakery .
cp "$APP/models.py" home/models.py
cat >bakery/settings/local.py <<'END'
WAGTAIL_SITE_NAME = "Corner Bakery"
WAGTAIL_ENABLE_UPDATE_CHECK = False
WAGTAIL_ENABLE_WHATS_NEW_BANNER = False
WAGTAIL_GRAVATAR_PROVIDER_URL = None
END
python manage.py makemigrations home
python manage.py migrate
python manage.py shell <"$APP/seed.py"
python manage.py update_index
