from django.urls import path

from . import coach_views, views

urlpatterns = [
    path("", views.lobby, name="lobby"),
    path("new/", views.new_table, name="new_table"),
    path("play/", views.play_now, name="play_now"),
    path("<slug:code>/", views.table_page, name="table"),
    path("<slug:code>/join/", views.join, name="join_table"),
    path("<slug:code>/leave/", views.leave, name="leave_table"),
    path("<slug:code>/remove/", views.remove, name="remove_from_table"),
    path("<slug:code>/invitation.ics", views.calendar, name="table_calendar"),
    path("<slug:code>/qr.svg", views.qr, name="table_qr"),
    path("<slug:code>/bots/", views.add_bots, name="add_bots"),
    path("<slug:code>/rematch/", views.rematch, name="rematch"),
    path("<slug:code>/replay/", views.replay_page, name="replay"),
    path("<slug:code>/review/", coach_views.review, name="review"),
    path("<slug:code>/retry/<int:step>/", coach_views.retry, name="retry"),
    path("<slug:code>/record.json", views.game_record, name="record"),
]
