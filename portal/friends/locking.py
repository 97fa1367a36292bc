from portal.accounts.models import User


def lock(*people: User) -> None:
    """Until the transaction ends, so that requests which cross are taken one after the other."""
    rows = User.objects.filter(pk__in=[person.pk for person in people]).order_by("pk")
    list(rows.select_for_update(no_key=True).values_list("pk"))
