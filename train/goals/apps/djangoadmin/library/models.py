"""What the library keeps."""

from django.db import models


class Named(models.Model):
    name = models.CharField(max_length=100)

    class Meta:
        abstract = True
        ordering = ["name"]

    def __str__(self) -> str:
        return self.name


class Author(Named):
    country = models.CharField(max_length=50, blank=True)
    born = models.DateField("date of birth", null=True, blank=True)


class Genre(Named):
    pass


class Book(Named):
    name = models.CharField("title", max_length=100)
    author = models.ForeignKey(Author, models.CASCADE)
    year = models.PositiveIntegerField("year published", null=True, blank=True)
    price = models.DecimalField("replacement cost", max_digits=6, decimal_places=2, default=10)
    status = models.CharField(
        max_length=20, default="shelved", choices={"shelved": "On shelf", "ordered": "On order", "gone": "Withdrawn"}
    )
    featured = models.BooleanField("staff pick", default=False)
    genres = models.ManyToManyField(Genre, blank=True)


class Copy(models.Model):
    book = models.ForeignKey(Book, models.CASCADE)
    barcode = models.CharField(max_length=20)
    shelf = models.CharField(max_length=20, blank=True)

    class Meta:
        verbose_name_plural = "copies"

    def __str__(self) -> str:
        return self.barcode


class Member(Named):
    email = models.EmailField(blank=True)
    phone = models.CharField(max_length=20, blank=True)
    plan = models.CharField(
        max_length=20, default="adult", choices={"adult": "Adult", "student": "Student", "senior": "Senior"}
    )
    newsletter = models.BooleanField("receives the newsletter", default=True)
    notes = models.TextField(blank=True)


class Loan(models.Model):
    book = models.ForeignKey(Book, models.CASCADE)
    member = models.ForeignKey(Member, models.CASCADE)
    due = models.DateField("due date")
    returned = models.BooleanField(default=False)

    def __str__(self) -> str:
        return f"{self.book} to {self.member}"
