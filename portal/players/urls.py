from django.urls import path

from . import guest_views, views

urlpatterns = [
    path("guest/", guest_views.guest, name="guest"),
    path("language/", views.set_language, name="set_language"),
    path("players/", views.leaderboard, name="leaderboard"),
    path("players/<str:name>/", views.profile, name="profile"),
    path("players/<str:name>/block/", views.block, name="block"),
    path("players/<str:name>/report/", views.report, name="report"),
    path("settings/", views.my_settings, name="settings"),
    path("settings/preferences/", views.save_preferences, name="save_preferences"),
    path("settings/avatar/", views.choose_avatar, name="choose_avatar"),
    path("settings/my-data.json", views.download_my_data, name="my_data"),
    path("settings/delete/", views.delete_my_account, name="delete_account"),
]
