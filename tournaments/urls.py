from django.urls import path

from .pages import views

urlpatterns = [
    path("", views.schedule, name="schedule"),
    path("<int:pk>/", views.details, name="tournament"),
    path("season/", views.season, name="season"),
    path("season/<int:year>/<int:month>/", views.season, name="season"),
    path("<int:pk>/rounds/<int:number>/", views.round_page, name="round"),
    path("<int:pk>/watch/", views.watch, name="watch_tournament"),
    path("<int:pk>/standings.csv", views.standings_csv, name="standings_csv"),
    path("<int:pk>/standings.xlsx", views.standings_xlsx, name="standings_xlsx"),
    path("<int:pk>/print/", views.on_paper, name="event_on_paper"),
    path("<int:pk>/rounds/<int:number>/print/", views.on_paper, name="event_on_paper"),
    path("<int:pk>/event.ics", views.calendar, name="tournament_calendar"),
    path("<int:pk>/check-in/", views.check_in, name="check_in"),
    path("<int:pk>/remind/", views.remind, name="remind"),
    path("<int:pk>/join/", views.enter, name="enter_tournament"),
    path("<int:pk>/decline/", views.decline, name="decline_a_partner"),
    path("<int:pk>/withdraw/", views.withdraw, name="withdraw_from_tournament"),
]
