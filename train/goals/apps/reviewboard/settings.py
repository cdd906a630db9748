"""A software team's Review Board."""

import os

import djblets
import reviewboard
from reviewboard.settings import *

MIDDLEWARE = ["isolation.middleware", *MIDDLEWARE]
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
# The packages bring their scripts and styles already built.
STATICFILES_DIRS = [os.path.join(package.__path__[0], "htdocs", "static") for package in (reviewboard, djblets)]
STATICFILES_DIRS += [("ext", os.path.join(STATIC_ROOT, "ext"))]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STATICFILES_STORAGE = "django.contrib.staticfiles.storage.StaticFilesStorage"
