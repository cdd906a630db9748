# mypy: disable-error-code="import-not-found, misc, untyped-decorator"
"""The pages and snippets of a bakery's site."""

from django.db import models
from wagtail.models import Page
from wagtail.snippets.models import register_snippet


class HomePage(Page):
    max_count = 1


class Article(Page):
    summary = models.CharField(max_length=250, blank=True)
    event_date = models.DateField(null=True, blank=True)

    content_panels = [*Page.content_panels, "summary", "event_date"]


@register_snippet
class Supplier(models.Model):
    name = models.CharField(max_length=80)
    town = models.CharField(max_length=80, blank=True)
    organic = models.BooleanField(default=False)

    def __str__(self) -> str:
        return str(self.name)
