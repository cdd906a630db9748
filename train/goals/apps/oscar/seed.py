"""Fills the shop. It runs in Django's shell."""

import shutil
from decimal import Decimal

from django.contrib.auth.models import User
from django.contrib.staticfiles import finders
from oscar.apps.address.models import Country, UserAddress
from oscar.apps.basket.models import Basket
from oscar.apps.catalogue.categories import create_from_breadcrumbs
from oscar.apps.catalogue.models import Product
from oscar.apps.order.models import ShippingAddress
from oscar.apps.partner.strategy import Default
from oscar.apps.wishlists.models import WishList
from oscar.test.factories import create_order, create_product

shutil.copy(finders.find("oscar/img/image_not_found.jpg"), "media")
sam = User.objects.create_superuser("sam", "sam@example.org", "hill-walk-42", first_name="Sam", last_name="Hill")
lena = User.objects.create_user("lena", "lena@example.org", "quiet-please-7", first_name="Lena", last_name="Fischer")
uk = Country.objects.create(iso_3166_1_a2="GB", printable_name="United Kingdom", is_shipping_country=True)
Country.objects.create(iso_3166_1_a2="IE", printable_name="Ireland", is_shipping_country=True)
address = {"line1": "4 Mill Lane", "line4": "Kendal", "postcode": "LA9 4QD", "country": uk}
UserAddress.objects.create(user=sam, first_name="Sam", last_name="Hill", **address)

for title, category, price in [
    ("Two-person tent", "Camping", "149.00"),
    ("Down sleeping bag", "Camping", "119.00"),
    ("Gas stove", "Camping", "34.50"),
    ("Rain jacket", "Clothing", "89.00"),
    ("Wool socks", "Clothing", "12.00"),
    ("Fleece hat", "Clothing", "15.00"),
    ("Head torch", "Accessories", "27.00"),
    ("Water bottle", "Accessories", "9.50"),
    ("Baseplate compass", "Accessories", "21.00"),
]:
    product = create_product(
        title=title, product_class="Gear", partner_name="Kendal depot", price=Decimal(price), num_in_stock=20
    )
    product.categories.add(create_from_breadcrumbs(category))


def basket_of(user: User, title: str) -> Basket:
    basket = Basket.objects.create(owner=user)
    basket.strategy = Default()
    basket.add_product(Product.objects.get(title=title))
    return basket


for number, user, title in [(1001, sam, "Rain jacket"), (1002, lena, "Gas stove"), (1003, lena, "Head torch")]:
    shipping = ShippingAddress.objects.create(first_name=user.first_name, last_name=user.last_name, **address)
    create_order(number=number, basket=basket_of(user, title), user=user, shipping_address=shipping)
basket_of(sam, "Water bottle")
WishList.objects.create(owner=sam, name="Birthday ideas")
