from django.urls import include, path, re_path

from . import views

urlpatterns = [
    # At allauth's own addresses, and so under its names for them.
    path("confirm-email/", views.await_link),
    re_path(r"^confirm-email/(?P<key>[-:\w]+)/$", views.ConfirmAddress.as_view()),
    path("email/", views.Addresses.as_view()),
    path("password/reset/", views.ResetPassword.as_view()),
    re_path(
        r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$",
        views.ChooseNewPassword.as_view(),
    ),
    path("", include("allauth.urls")),
]
