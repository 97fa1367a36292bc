from django.contrib import admin

from portal.admin_tools.read_only import ReadOnly

from .models import Account, Transfer


@admin.register(Account)
class AccountAdmin(ReadOnly, admin.ModelAdmin[Account]):
    list_display = ["key", "kind", "owner", "balance"]
    list_filter = ["kind"]
    list_select_related = ["owner"]
    search_fields = ["key", "owner__folded_name__has"]


@admin.register(Transfer)
class TransferAdmin(ReadOnly, admin.ModelAdmin[Transfer]):
    list_display = ["created_at", "reason", "source", "target", "amount", "memo"]
    list_filter = ["reason"]
    list_select_related = ["source__owner", "target__owner"]
    search_fields = [
        "key",
        "memo",
        "source__owner__folded_name__has",
        "target__owner__folded_name__has",
    ]
