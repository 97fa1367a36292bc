from django.urls import path

from . import views

urlpatterns = [
    path("push/key/", views.public_key),
    path("push/subscriptions/", views.subscription),
    path("push/is-true/<slug:key>/", views.is_still_true, name="push_is_still_true"),
    path("settings/notifications/", views.my_settings, name="notification_settings"),
    path("unsubscribe/<str:token>/", views.unsubscribe, name="unsubscribe"),
]
