"""What Review Board's own settings read."""

import os

import django_defaults

DEBUG = False
DATABASES = django_defaults.DATABASES
SECRET_KEY = django_defaults.SECRET_KEY * 3
PASSWORD_HASHERS = django_defaults.PASSWORD_HASHERS
LOCAL_ROOT = os.getcwd()
