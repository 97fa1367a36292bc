from django.contrib import admin

from .models import LegalText


@admin.register(LegalText)
class LegalTextAdmin(admin.ModelAdmin[LegalText]):
    list_display = ["page", "language", "updated_at"]
