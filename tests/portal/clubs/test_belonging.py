import pytest
from django.test import Client

from games.models import Seat
from portal.attention.models import Attention
from portal.clubs import announcing, limits
from portal.clubs.models import Club
from portal.players import blocking
from tests.support import club_scenes as scenes
from tests.support.club_scenes import answer_to, aurora, log, page, press, roles
from tests.support.event_scenes import told
from tests.support.people_scenes import erase
from tests.support.staging import browser_of, everything, player, sanction, staff
from tournaments.models import Entry, Series, Tournament

pytestmark = pytest.mark.django_db


def found(name, by="olga"):
    return browser_of(by).post("/clubs/new/", {"name": name})


def moderate(action, **fields):
    path = f"/admin/clubs/club/{aurora().pk}/do/{action}/"
    return press(staff("mod", "Moderator"), path, reason="spam", **fields)


def test_a_name_is_enough_to_found_a_club_and_each_has_its_own_address():
    assert found(" Città  di Forlì ").url == "/clubs/citta-di-forli/"
    others = [found(name, by=f"o{n}").url for n, name in enumerate(["Citta di Forli", "New", "♠"])]
    assert [address[:-6] for address in others] == [
        *("/clubs/citta-di-forli-", "/clubs/new-", "/clubs/circolo-")
    ]
    assert found("\u3164").status_code == 400
    assert Client().get("/clubs/citta-di-forli/").status_code == 404


def test_an_account_owns_three_clubs_and_closing_one_makes_no_room_at_once():
    for name in ("Aurora", "Borgo", "Corso"):
        found(name)
    press("olga", "settings/close/")
    assert "You can own 3 clubs at most" in found("Duomo").text
    assert Club.objects.count() == 3


def test_only_listed_clubs_are_in_the_directory():
    scenes.club(is_listed=True)
    scenes.club("Borgo", admission="open")
    assert ("Aurora" in page("ugo", "/clubs/"), "Borgo" in page("ugo", "/clubs/")) == (True, False)
    assert "only by invitation" in answer_to("ugo", "join/")
    assert "You are now a member of Borgo" in answer_to("ugo", "/clubs/borgo/join/")


def test_a_request_waits_for_an_organiser_and_both_sides_are_told():
    scenes.club(members=(), admission="request")
    for name in ("ugo", "ugo", "lia"):
        assert "You have asked to join" in answer_to(name, "join/")
    assert (set(roles()), told("olga")) == ({"olga"}, ["Someone asks to join Aurora."])
    press("olga", "members/answer/", name="ugo")
    press("olga", "members/answer/", name="lia", no="")
    assert (set(roles()), told("olga")) == ({"olga", "ugo"}, [])
    assert told("ugo") == ["You are now a member of Aurora."]
    assert told("lia") == ["Your request to join Aurora was turned down."]
    assert "answered or withdrawn already" in answer_to("olga", "members/answer/", name="lia")


def test_the_link_admits_until_it_is_renewed_but_not_someone_who_was_removed():
    link = f"/clubs/join/{scenes.club().link_key}/accept/"
    press("olga", "members/remove/", name="anna")
    assert "have not let you in" in answer_to("anna", link)
    press("olga", "members/allow-back/", name="anna")
    press("anna", link)
    press("olga", "settings/new-link/")
    assert "This link does not work" in answer_to("ugo", link)
    assert ("anna" in roles(), "ugo" in roles()) == (True, False)


def test_one_person_belongs_to_only_so_many_clubs(monkeypatch):
    scenes.club()
    monkeypatch.setattr(limits, "MOST_MEMBERSHIPS", 1)
    scenes.club("Borgo", members=(), admission="open")
    assert "counting your requests" in answer_to("anna", "/clubs/borgo/join/")


def test_the_club_is_handed_on_and_never_left_without_an_owner():
    scenes.club(members=["anna"], organisers=["otto", "ugo"])
    assert "Hand the club on" in answer_to("olga", "leave/")
    assert "Hand the club on" in answer_to("otto", "members/remove/", name="olga")
    assert "Only the club’s owner" in answer_to("otto", "members/remove/", name="ugo")
    press("olga", "members/make-owner/", name="anna")
    assert (roles()["anna"], roles()["olga"]) == ("owner", "organiser")
    assert told("anna") == ["You are now the owner of Aurora."]
    press("olga", "leave/")
    assert log()[-2:] == ["olga: Handed the club on to anna.", "olga: Left the club."]


def test_when_owners_delete_their_accounts_it_goes_to_an_organiser_then_a_member(audited):
    scenes.club(members=["anna"], organisers=["otto"])
    event = scenes.plan(weeks=3)
    press("olga", "announce/", text="Ci vediamo da Olga")
    erase("olga")
    assert roles() == {"otto": "owner", "anna": "member"}
    assert "olga" not in (page("anna") + page("anna", "log/")).lower()
    erase("otto")
    assert (roles(), Tournament.objects.get(pk=event).status) == ({"anna": "owner"}, "open")
    erase("anna")
    assert aurora().closed_at
    assert Tournament.objects.get(pk=event).status == "cancelled"


def test_a_member_who_goes_has_their_buy_in_back_and_frees_their_seat(audited):
    scenes.club()
    scenes.check_in(scenes.plan(buy_in=100), ["anna"])
    table = scenes.members_table("anna")
    press("olga", "members/remove/", name="anna")
    assert (Entry.objects.count(), player("anna").account.balance) == (0, 1000)
    assert not Seat.objects.filter(table=table, user=player("anna")).exists()
    assert told("anna")[-1] == "You have been removed from Aurora."


def test_a_member_who_is_removed_in_mid_event_plays_it_out(audited):
    scenes.club()
    event = scenes.under_way(rounds=2, buy_in=100)
    press("olga", "members/remove/", name="anna")
    scenes.finish(event, scenes.MEMBERS)
    assert Entry.objects.get(place=1).user == player("anna")
    assert browser_of("anna").get(f"/tournaments/{event}/").status_code == 200


def test_an_announcement_is_text_and_is_told_once_and_within_a_daily_limit(monkeypatch):
    scenes.club()
    monkeypatch.setattr(announcing, "ANNOUNCEMENTS_A_DAY", 2)
    for text in ("Quote", "<b>Pizza</b>"):
        press("olga", "announce/", text=text)
    assert told("anna") == ["Aurora has a new announcement."]
    assert "&lt;b&gt;Pizza" in browser_of("anna").get("/clubs/aurora/").text
    assert told("anna") == []
    refused = press("olga", "announce/", text="Tombola")
    assert ("2 times a day" in refused.text, "Tombola" in refused.text) == (True, True)


def test_someone_who_is_muted_cannot_write_through_a_club():
    scenes.club()
    sanction("olga", "mute")
    evening = scenes.EVENING | {"day": scenes.in_days(1)}
    for path, fields in {
        "/clubs/new/": {"name": "Borgo"},
        "announce/": {"text": "x"},
        "settings/": {"name": "x"},
        "events/new/": evening,
        "leagues/new/": scenes.LEAGUE,
    }.items():
        assert "while you are muted" in answer_to("olga", path, **fields), path


def test_the_page_shows_who_is_here_but_for_those_who_hide_or_have_blocked_one():
    scenes.club()
    for name in ("anna", "bruno", "carla", "ugo"):
        Attention.objects.create(user=player(name), process="web.a")
    press("bruno", "/settings/friends/", challengers="anyone")
    blocking.set_blocked(user=player("carla"), other=player("dario"), is_blocked=True)
    assert "Here now anna carla Members’" in page("olga")
    assert "Here now anna Members’" in page("dario")


def test_staff_close_a_club_which_refunds_its_events_and_leaves_it_readable(audited):
    scenes.club(is_listed=True)
    scenes.under_way(buy_in=100, weeks=3)
    slip = scenes.invited("Ugo").get_absolute_url()
    moderate("close")
    assert set(Tournament.objects.values_list("status", flat=True)) == {"cancelled"}
    assert (Series.objects.get().is_active, player("anna").account.balance) == (False, 1000)
    assert "Closed the club. spam" in page("anna", "log/")
    assert Client().get(slip).status_code == Client().get("/clubs/aurora/").status_code == 404
    assert press("olga", "announce/", text="x").status_code == 403
    moderate("reopen")
    assert "The members have been told" in answer_to("olga", "announce/", text="x")


def test_an_owner_cannot_close_the_club_to_undo_an_evening_in_play():
    scenes.club()
    scenes.under_way(buy_in=100)
    assert "Let it finish" in answer_to("olga", "settings/close/")


def test_staff_moderate_a_club_and_its_log_says_so():
    scenes.club(is_listed=True)
    press("olga", "announce/", text="Rude")
    scenes.invited("Ugo", "ugo@example.com")
    shown = page(staff("mod", "Moderator"), f"/admin/clubs/club/{aurora().pk}/change/")
    assert ("Rude" in shown, "olga (owner)" in shown, "ugo@" in shown) == (True, True, False)
    moderate("remove-announcement", announcement=aurora().announcements.get().pk)
    moderate("edit", name="Alba")
    moderate("hand-on", player="anna")
    moderate("remove-member", player="olga")
    assert (aurora().name, aurora().is_listed, roles()["anna"]) == ("Alba", False, "owner")
    assert log()[-4:] == [
        "staff: Removed an announcement.",
        "staff: Changed the club’s name, words, admission or rules.",
        "staff: Handed the club on to anna.",
        "staff: Removed olga from the club.",
    ]
    erase("olga")
    assert [model for model, rows in everything().items() if "olga" in rows] == []
