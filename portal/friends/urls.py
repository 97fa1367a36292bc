from django.urls import path

from . import challenge_views, views

urlpatterns = [
    path("friends/", views.friends, name="friends"),
    path("friends/challenge/", challenge_views.challenge_several, name="challenge_several"),
    path("friends/new-link/", views.renew_link, name="renew_friend_link"),
    path("friends/link/<slug:key>/", views.link_page, name="friend_link"),
    path("friends/link/<slug:key>/accept/", views.accept_link, name="accept_friend_link"),
    path("players/<str:name>/friend/", views.befriend, name="befriend"),
    path("players/<str:name>/drop-request/", views.drop_request, name="drop_friend_request"),
    path("players/<str:name>/unfriend/", views.unfriend, name="unfriend"),
    path("players/<str:name>/challenge/", challenge_views.challenge_one, name="challenge"),
    path("settings/friends/", views.save_settings, name="friend_settings"),
    path("tables/<slug:code>/again/", challenge_views.gather_again, name="gather_again"),
    path("tables/<slug:code>/invite/", challenge_views.invite, name="invite_to_table"),
    path("tables/<slug:code>/regroup/", challenge_views.regroup, name="regroup"),
    path("tables/<slug:code>/decline/", challenge_views.decline, name="decline_challenge"),
]
