"""I Hate Money on the database in the current folder, with no mail, exchange rates or DNS checks."""

import os

import email_validator
from ihatemoney.currency_convertor import CurrencyConverter
from ihatemoney.run import create_app


class Settings:
    SQLALCHEMY_DATABASE_URI = "sqlite:///" + os.path.abspath("money.db")
    SECRET_KEY = "only-for-loopback"
    SESSION_COOKIE_SECURE = False
    MAIL_SUPPRESS_SEND = True
    RATELIMIT_ENABLED = False


email_validator.CHECK_DELIVERABILITY = False
CurrencyConverter.get_rates = lambda self: dict.fromkeys(self.get_currencies(), 1.0)
app = create_app(Settings)
