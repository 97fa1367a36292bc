import pytest

from portal.server.outages import busy

FORM = {"content_type": "application/x-www-form-urlencoded"}
OWN = {"host": "localhost", "origin": "https://localhost"}


def test_it_says_when_to_return_in_the_readers_language_and_makes_no_query(rf):
    answer = busy(rf.get("/tables/", headers={"accept-language": "it"}))
    assert (answer.status_code, answer["Retry-After"]) == (503, "3")
    assert "no-store" in answer["Cache-Control"]
    assert "frame-ancestors 'none'" in answer["Content-Security-Policy"]
    assert "Un momento" in answer.text


@pytest.mark.parametrize(
    ("path", "is_warned"),
    [("/tables/abc234/", True), ("/tables/new/", False), ("/tables/abc234/replay/", False)],
)
def test_at_a_table_it_says_that_the_clock_runs(rf, path, is_warned):
    assert ("clock does not stop" in busy(rf.get(path)).text) is is_warned


def test_a_forms_fields_are_carried_as_text(rf):
    page = busy(rf.post("/tables/new/", 'rule=a&rule=b&text="><b>', headers=OWN, **FORM)).text
    assert page.count('name="rule"') == 2
    assert 'name="text" value="&quot;&gt;&lt;b&gt;"' in page


@pytest.mark.parametrize(
    "sent",
    [
        {"data": "a=1", "headers": OWN | {"origin": "https://elsewhere.example"}, **FORM},
        {"data": "a=1", "headers": {"host": "localhost"}, **FORM},
        {"data": {"a": "multipart"}, "headers": OWN},
        {"data": "a=1&" * 2000, "headers": OWN, **FORM},
    ],
    ids=["another site's", "of no origin", "with files", "too large"],
)
def test_a_form_that_it_should_not_send_again_is_said_not_to_be_done(rf, sent):
    page = busy(rf.post("/tables/new/", **sent)).text
    assert ("<form" in page, "this was not done" in page) == (False, True)
