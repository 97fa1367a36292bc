from django.apps import AppConfig
from django.contrib.admin import apps as admin
from django.db.models.signals import post_migrate


class StaffConfig(AppConfig):
    name = "portal.staff"
    default = True

    def ready(self) -> None:
        from .groups import make_groups

        # Sent for each app, after auth has made that app's permissions.
        post_migrate.connect(make_groups)


class StaffAdminConfig(admin.AdminConfig):
    default = False
    default_site = "portal.staff.site.StaffSite"
