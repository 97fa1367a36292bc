"""What import-linter cannot see."""

import ast
import re

import pytest

from tests.support.programs import ROOT

PACKAGES = ["portal", "games", "tournaments"]


@pytest.mark.parametrize("package", PACKAGES)
def test_a_top_package_has_few_loose_modules_and_each_folder_says_its_job(package):
    assert len(list((ROOT / package).glob("[!_]*.py"))) <= 12
    silent = [
        path
        for path in (ROOT / package).rglob("__init__.py")
        if path.parent.name != "migrations" and not ast.get_docstring(ast.parse(path.read_text()))
    ]
    assert silent == []


def test_the_templates_of_games_use_nothing_of_tournaments():
    tags = [path.stem for path in (ROOT / "tournaments/templatetags").glob("[!_]*.py")]
    uses = re.compile(rf"{{% load [^%]*\b({'|'.join(tags)})\b|tournaments/")
    templates = (ROOT / "templates/games").glob("*.html")
    assert [path.name for path in templates if uses.search(path.read_text())] == []


def test_the_paths_that_the_docs_name_exist():
    folders = "|".join([*PACKAGES, "tests", "static", "templates", "deploy"])
    named = {
        path
        for page in (ROOT / "docs").glob("*.md")
        for path in re.findall(rf"`((?:{folders})/[\w./-]*)`", page.read_text())
    }
    made_by_the_operator = {"deploy/.env", "deploy/certificates/"}
    assert len(named) > 20
    assert [path for path in named - made_by_the_operator if not (ROOT / path).exists()] == []
