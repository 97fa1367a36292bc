from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.http import HttpRequest

from .models import User


@admin.register(User)
class PlayerAdmin(UserAdmin[User]):
    list_display = ["username", "email", "date_joined", "is_bot", "is_staff", "is_active"]
    list_filter = ["is_bot", "is_staff", "is_active"]

    def has_delete_permission(self, request: HttpRequest, obj: User | None = None) -> bool:
        # Other people's matches and the ledger refer to a player.
        return False
