"""Runs a Django command for the application in $APP, on the database in the current folder."""

import os
import sys

from django.core.management import execute_from_command_line

sys.dont_write_bytecode = True
sys.path.insert(0, os.environ["APP"])
os.environ["DJANGO_SETTINGS_MODULE"] = "settings"
execute_from_command_line()
