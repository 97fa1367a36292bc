"""Every string is marked, translated and compiled. `make messages` mends the first and last."""

import gettext
import os
import re
import shutil
import subprocess
import sys

import pytest
from allauth.account.models import EmailAddress
from babel.messages.pofile import read_po

from tests.support.programs import ROOT, need
from tests.support.staging import browser_of, player

CATALOGUES = "portal/locale/it/LC_MESSAGES"
domains = pytest.mark.parametrize("domain", ["django", "djangojs"])


def entries(root, domain):
    with (root / CATALOGUES / f"{domain}.po").open("rb") as source:
        return {(entry.context, entry.id): entry for entry in read_po(source) if entry.id}


def forms(text):
    return list(text) if isinstance(text, tuple | list) else [text]


@domains
def test_the_catalogue_holds_exactly_the_strings_in_the_source(domain, tmp_path):
    need("xgettext")
    for folder in ("portal", "games", "tournaments", "templates", "static"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    command = [sys.executable, "-m", "django", "makemessages", "-l", "it", "-d", domain]
    environment = os.environ | {"DJANGO_SETTINGS_MODULE": "portal.settings"}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True)
    assert entries(tmp_path, domain).keys() == entries(ROOT, domain).keys()


@domains
def test_every_string_is_translated_and_compiled_with_its_placeholders(domain):
    with (ROOT / CATALOGUES / f"{domain}.mo").open("rb") as binary:
        compiled = gettext.GNUTranslations(binary)._catalog
    for (context, english), entry in entries(ROOT, domain).items():
        key = "\x04".join(filter(None, [context, forms(english)[0]]))
        for index, (source, italian) in enumerate(
            zip(forms(english), forms(entry.string), strict=True)
        ):
            assert italian, source
            assert not entry.fuzzy, source
            assert compiled[(key, index) if entry.pluralizable else key] == italian
            assert {*re.findall(r"%\(\w+\)", italian)} == {*re.findall(r"%\(\w+\)", source)}


def test_no_template_holds_words_that_are_not_marked_for_translation():
    not_words = re.compile(
        r"{% blocktranslate.*?endblocktranslate %}|{%.*?%}|{{.*?}}|{#.*?#}|<kbd>.*?</kbd>", re.S
    )
    for template in (ROOT / "templates").rglob("*.html"):
        markup = not_words.sub("", template.read_text())
        labels = re.findall(r'(?:aria-label|title|placeholder|alt)="([^"]*)"', markup)
        text = " ".join([re.sub(r"<[^>]*>|&\w+;|Scala", "", markup), *labels])
        # A block may hold a class name or attributes, which are not read by anyone.
        text = re.sub(r'[\w-]+="[^"]*"|data-[\w-]+|\b(sheet|narrow|prose|mishap)\b', "", text)
        assert re.findall(r"[A-Za-z]{2,}", text) == [], template


def test_italian_has_one_word_for_each_thing():
    italian = " ".join(
        text
        for domain in ("django", "djangojs")
        for entry in entries(ROOT, domain).values()
        for text in forms(entry.string)
    )
    other_words = r"\bbot\b|avversari\w* automatic|dal vivo|a posti esauriti|per punteggio"
    # The article before a figure depends on how it is said: al 7º, but all'8º.
    article_before_a_figure = r"\b(?:al|dal|del|il|nel) %\((?:place|number)\)"
    assert re.findall(f"{other_words}|{article_before_a_figure}", italian, re.I) == []


@pytest.mark.django_db
def test_a_librarys_field_with_no_label_is_translated_too():
    EmailAddress.objects.create(user=player("anna"), email="anna@example.com", verified=True)
    page = browser_of("anna", accept_language="it").get("/accounts/reauthenticate/code/")
    assert ("Destinatario" in page.text, "Recipient" in page.text) == (True, False)
