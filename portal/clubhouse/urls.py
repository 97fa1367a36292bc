from django.urls import URLPattern, URLResolver, include, path, re_path

from .pages import clubs, desk, events, invitations, invited, leagues, members

_at_the_desk = [
    path("", desk.desk, name="desk"),
    path("start/", desk.start, name="desk_start"),
    path("wait/", desk.wait, name="desk_wait"),
    path("pause/", desk.pause, name="desk_pause"),
    path("resume/", desk.resume, name="desk_resume"),
    path("announce/", desk.announce, name="desk_announce"),
    path("unannounce/", desk.unannounce, name="desk_unannounce"),
    path("move/", desk.move, name="desk_move"),
    path("league/", desk.set_league, name="desk_league"),
    path("end-series/", desk.end_series, name="desk_end_series"),
    path("cancel/", desk.cancel, name="desk_cancel"),
    path("rounds/<int:number>/tables/<int:position>/", desk.result, name="desk_result"),
]

_in_a_club: list[URLPattern | URLResolver] = [
    path("", clubs.club, name="club"),
    path("join/", members.join, name="join_club"),
    path("leave/", members.leave, name="leave_club"),
    path("announce/", clubs.announce, name="club_announce"),
    path("unannounce/", clubs.unannounce, name="club_unannounce"),
    path("log/", clubs.log, name="club_log"),
    path("settings/", clubs.edit, name="club_settings"),
    path("settings/new-link/", clubs.renew_link, name="renew_club_link"),
    path("settings/close/", clubs.close, name="close_club"),
    path("tables/new/", clubs.new_table, name="new_club_table"),
    path("members/", members.members, name="club_members"),
    path("members/answer/", members.answer, name="answer_club_request"),
    path("members/allow-back/", members.allow_back, name="allow_back"),
    re_path(
        "^members/make-(?P<role>owner|organiser|member)/$", members.set_role, name="set_club_role"
    ),
    path("members/remove/", members.remove, name="remove_member"),
    path("members/import/", invitations.upload, name="import_members"),
    path("members/import/confirm/", invitations.confirm, name="confirm_members"),
    path("invitations/", invitations.invitations, name="club_invitations"),
    path("invitations/mail/", invitations.mail, name="mail_invitations"),
    path("invitations/withdraw/", invitations.withdraw, name="withdraw_invitations"),
    path("invitations/slips/", invitations.slips, name="invitation_slips"),
    path("events/", events.past_events, name="club_events"),
    path("events/new/", events.new_event, name="new_club_event"),
    path("events/new/length/", events.length, name="club_event_length"),
    path("events/<int:pk>/", include(_at_the_desk)),
    path("leagues/", leagues.leagues, name="leagues"),
    path("leagues/new/", leagues.new_league, name="new_league"),
    path("leagues/<int:pk>/", leagues.league, name="league"),
    path("leagues/<int:pk>/edit/", leagues.edit, name="edit_league"),
    path("leagues/<int:pk>/close/", leagues.close, name="close_league"),
    path("leagues/<int:pk>/print/", leagues.on_paper, name="league_on_paper"),
    path("leagues/<int:pk>/table.xlsx", leagues.workbook, name="league_xlsx"),
]

urlpatterns = [
    path("clubs/", clubs.directory, name="clubs"),
    path("clubs/new/", clubs.found, name="new_club"),
    path("clubs/join/<slug:key>/", members.link_page, name="club_link"),
    path("clubs/join/<slug:key>/accept/", members.join_by_link, name="join_club_by_link"),
    path("clubs/<slug:slug>/", include(_in_a_club)),
    path("invitations/<slug:key>/", invited.invitation, name="invitation"),
    path("invitations/<slug:key>/accept/", invited.accept, name="accept_invitation"),
    path("invitations/<slug:key>/decline/", invited.decline, name="decline_invitation"),
    path("invitations/refuse/<str:token>/", invited.refuse_mail, name="refuse_invitations"),
]
