from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import get_language
from django.views.decorators.http import require_safe

from .models import LegalText


@require_safe
def legal_page(request: HttpRequest, page: LegalText.Page) -> HttpResponse:
    """The operator's text in the reader's language, else in any, else the built-in one."""
    texts = LegalText.objects.filter(page=page)
    legal_text = texts.filter(language=get_language()).first() or texts.first()
    return render(
        request, "legal.html", {"page": page, "title": page.label, "legal_text": legal_text}
    )
