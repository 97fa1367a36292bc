from django.urls import path

from . import views

urlpatterns = [
    path("", views.schedule, name="schedule"),
    path("<int:pk>/", views.details, name="tournament"),
    path("<int:pk>/join/", views.enter, name="enter_tournament"),
    path("<int:pk>/withdraw/", views.withdraw, name="withdraw_from_tournament"),
]
