from django.urls import path, re_path

from . import views

# A day, or an extra puzzle's number.
KEY = "(?P<key>[0-9]{4}-[0-9]{2}-[0-9]{2}|[1-9][0-9]{0,5})"

urlpatterns = [
    path("", views.archive, name="puzzles"),
    path("today/", views.page, name="todays_puzzle"),
    path("another/", views.another, name="another_puzzle"),
    re_path(f"^{KEY}/$", views.page, name="puzzle"),
    re_path(f"^{KEY}/another/$", views.another, name="another_puzzle"),
    re_path(f"^{KEY}/give-up/$", views.give_up, name="give_up_puzzle"),
]
