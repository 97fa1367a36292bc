"""For a complaint of pestering. Who is whose friend is not shown to staff."""

from django.contrib import admin

from portal.admin_tools.read_only import ReadOnly

from .models import Challenge, FriendRequest


@admin.register(FriendRequest)
class FriendRequestAdmin(ReadOnly, admin.ModelAdmin[FriendRequest]):
    list_display = fields = ("asked_at", "sender", "recipient", "is_withdrawn", "is_declined")
    list_select_related = ["sender", "recipient"]
    search_fields = ["sender__folded_name__has", "recipient__folded_name__has"]


@admin.register(Challenge)
class ChallengeAdmin(ReadOnly, admin.ModelAdmin[Challenge]):
    list_display = fields = ("called_at", "challenger", "invited", "answer")
    list_filter = ["answer"]
    list_select_related = ["challenger", "invited"]
    search_fields = ["challenger__folded_name__has", "invited__folded_name__has"]
