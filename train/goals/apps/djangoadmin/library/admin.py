"""How the admin shows the library."""

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest

from .models import Author, Book, Copy, Genre, Loan, Member

admin.site.register(Genre)
admin.site.register(Author, list_display=["name", "country", "born"], search_fields=["name"])


class CopyInline(admin.TabularInline):
    model = Copy
    extra = 1


@admin.register(Book)
class BookAdmin(admin.ModelAdmin):
    list_display = ["name", "author", "year", "price", "status", "featured"]
    list_filter = ["status", "featured", "genres"]
    list_per_page = 12
    search_fields = ["name", "author__name"]
    filter_horizontal = ["genres"]
    inlines = [CopyInline]


@admin.register(Member)
class MemberAdmin(admin.ModelAdmin):
    list_display = ["name", "email", "plan", "newsletter"]
    list_filter = ["plan", "newsletter"]
    search_fields = ["name", "email"]
    radio_fields = {"plan": admin.HORIZONTAL}
    fieldsets = [
        (None, {"fields": ["name", "email", "phone", "plan", "newsletter"]}),
        ("Staff only", {"fields": ["notes"], "classes": ["collapse"]}),
    ]


@admin.register(Loan)
class LoanAdmin(admin.ModelAdmin):
    list_display = ["book", "member", "due", "returned"]
    list_filter = ["returned"]
    date_hierarchy = "due"
    autocomplete_fields = ["member"]
    actions = ["mark_returned"]

    @admin.action(description="Mark selected loans as returned")
    def mark_returned(self, request: HttpRequest, loans: QuerySet[Loan]) -> None:
        self.message_user(request, f"{loans.update(returned=True)} marked as returned.")
