import json
import subprocess
import sys

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from games.scala40 import verify
from games.scala40.json_input import BadInput
from games.services import play
from games.storage import store
from tests.support.programs import ROOT
from tests.support.staging import make_move, miss_turns, play_moves, player, started_table

pytestmark = pytest.mark.django_db


@pytest.fixture
def record(client):
    """Of a match with a timeout, a resignation, house rules and several deals."""
    code = started_table(["anna", "Niccolò", "carla"], bots=1, target=2, house_rules=["long_runs"])
    play_moves(code, 8)
    while store.load(code).players[store.load(code).turn].person.is_bot:
        make_move(code)
    miss_turns(code, 1)
    play.resign(code=code, user=player("carla"))
    play_moves(code)
    return client.get(f"/tables/{code}/record.json").json()


def run_verify(path):
    command = [sys.executable, "-m", "games.scala40", "verify", path]
    return subprocess.run(command, cwd=ROOT, capture_output=True, text=True)


def test_the_command_exits_0_for_a_true_record_and_1_with_the_cause(record, tmp_path):
    path = tmp_path / "record.json"
    for content, status, words in [
        (json.dumps(record), 0, "Verified"),
        (json.dumps(record | {"seed": "0" * 64}), 1, "does not match the commitment"),
        (json.dumps(record | {"version": 2}), 1, "version 2"),
        ("{", 1, "not JSON"),
    ]:
        path.write_text(content)
        done = run_verify(path)
        assert (done.returncode, words in done.stdout + done.stderr) == (status, True)
    assert "Cannot read" in run_verify(tmp_path / "missing").stderr


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_record_that_was_saved_again_still_verifies(record, encoding):
    text = json.dumps(record, sort_keys=True, indent=4, ensure_ascii=False).replace("\n", "\r\n")
    assert verify.check(text.encode(encoding)).startswith("Verified")


def test_the_first_thing_altered_is_named(record):
    def other_discard(copy):
        copy["log"][1]["move"] = f"discard {copy['log'][1]['hand'].split()[0]}"

    for alter, words in [
        (lambda copy: copy["cuts"][1].update(hash="1" * 64), "the cuts"),
        (lambda copy: copy["players"].reverse(), "the seating"),
        (lambda copy: copy["deals"][1].update(pile="X"), "shuffle of deal 2: pile"),
        (other_discard, "log entry 2"),
        (lambda copy: copy["log"][4].update(seat=9), "log entry 5"),
        (lambda copy: copy["log"].pop(), "ends before"),
        (lambda copy: copy["players"][2].update(points=1), "the score of"),
    ]:
        alter(copy := json.loads(json.dumps(record)))
        with pytest.raises(verify.Mismatch, match=words):
            verify.check(json.dumps(copy).encode())


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(st.characters()),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(), inner, max_size=3),
    max_leaves=4,
)


@settings(
    max_examples=200,
    deadline=None,
    derandomize=True,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    st.data(), JSON | st.sampled_from(["ruling", "resign", "timeout", "last_deal", "reenter", 0, 1])
)
def test_whatever_is_put_in_a_record_the_answer_is_a_verdict_and_never_a_traceback(
    record, data, junk
):
    holder = copy = json.loads(json.dumps(record))
    key = data.draw(st.sampled_from([*copy, "log", "log", "log"]))
    while isinstance(holder[key], list | dict) and holder[key] and data.draw(st.integers(0, 4)):
        holder = holder[key]
        key = data.draw(
            st.sampled_from(list(holder) if isinstance(holder, dict) else range(len(holder)))
        )
    holder[key] = junk
    try:
        verdict = verify.check(json.dumps(copy).encode())
    except (BadInput, verify.Mismatch) as error:
        verdict = str(error)
    assert verdict.encode()
