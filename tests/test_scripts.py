"""What Node can check of the scripts, the unit tests in tests/js among it."""

import json
import re
import subprocess

import pytest

from portal.assets import edition
from tests.support.programs import ROOT, left_out, need


@pytest.fixture
def node():
    if not (ROOT / "node_modules").exists():
        left_out("npm")

    def run(*arguments, **options):
        command = [need("node"), *arguments]
        done = subprocess.run(command, capture_output=True, text=True, cwd=ROOT, **options)
        assert done.returncode == 0, done.stdout + done.stderr
        return done.stdout

    return run


def test_the_boards_model_and_the_check_for_old_browsers(node):
    files = sorted((ROOT / "tests/js").glob("*.test.js"))
    report = node("--test", "--test-reporter=tap", *files)
    assert int(re.search(r"# pass (\d+)", report)[1]) > len(files) > 0


SAME_TOKENS = """
import { readFileSync } from "node:fs";
import { tokenizer } from "acorn";
const tokens = (text) => JSON.stringify([...tokenizer(text, { ecmaVersion: 2022 })].map(
  ({ type, value }) => [type.label, String(value?.value ?? value)]));
for (const [name, served] of Object.entries(JSON.parse(readFileSync(0, "utf8"))))
  console.log(name, tokens(served) === tokens(readFileSync(`static/${name}`, "utf8")));
"""


def test_a_script_that_is_served_without_its_comments_has_lost_nothing_else(node):
    served = {
        name: asset.plain.decode()
        for name, asset in edition.assets().items()
        if re.fullmatch(r"js/.*\.js", name)
    }
    told = node("--input-type=module", "--eval", SAME_TOKENS, input=json.dumps(served))
    assert told.splitlines() == [f"{name} true" for name in served] != []
