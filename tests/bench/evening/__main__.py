"""Plays every scene, or those that are named, and ends with a line of JSON."""

import json
import resource
import sys
import tempfile
from pathlib import Path

import uvloop

from tests.support.portals import FullStack, Portal, SeveralServers
from tests.support.programs import free_port
from tests.support.services import Postgres

from . import scenes
from .players import Hall

SETTINGS = {
    "DJANGO_SETTINGS_MODULE": "tests.bench.evening.settings",
    "SCALA40_PUSH_SERVICES": f"http://127.0.0.1:{free_port()}",
}
SEATED_THROUGHOUT = 400
STEPS = (1000, 2000, 3000)

figures = {"full_stack": {}, "embedded": {}}


def is_wanted(name):
    return name in sys.argv or len(sys.argv) == 1


async def play(stack, scene, *arguments):
    for name, found in scenes.rounded(await scene(*arguments)).items():
        figures[stack][name] = found
        print(stack, name, json.dumps(found), file=sys.stderr, flush=True)


async def full_stack(folder, postgres):
    with SeveralServers(folder, postgres, SCALA40_PROXIES="1", **SETTINGS) as portal:
        await (hall := Hall(portal)).fill_to(SEATED_THROUGHOUT)
        sizes = {scenes.viewers: 1000, scenes.sign_ins: 50, scenes.large_event: 1000}
        for scene, size in (sizes | {scenes.pushes: 1000, scenes.restart: 1000}).items():
            if is_wanted(scene.__name__):
                await play("full_stack", scene, portal, hall, size)
        if is_wanted("ever_more_players"):
            await scenes.leave_one_web_process(portal)
            await play("full_stack", scenes.ever_more_players, portal, hall, STEPS)
        await finish(portal, hall)


async def four_processes(folder, postgres):
    portal = FullStack(folder, postgres, **SETTINGS)
    portal.web_ports += [free_port() for _ in range(3)]
    with portal:
        await play("full_stack", scenes.one_busy_of_four, portal)


async def embedded(folder):
    with Portal(folder, **SETTINGS) as portal:
        await (hall := Hall(portal)).fill_to(SEATED_THROUGHOUT)
        await play("embedded", scenes.large_event, portal, hall, 200)
        await play("embedded", scenes.pushes, portal, hall, 200)
        await play("embedded", scenes.ever_more_players, portal, hall, STEPS)
        await finish(portal, hall)


async def finish(portal, hall):
    hall.leave()
    if "Traceback" in portal.output:
        print(portal.output[portal.output.index("Traceback") :][:3000], file=sys.stderr)
        figures["tracebacks"] = figures.get("tracebacks", 0) + portal.output.count("Traceback")


def headline(found):
    """The most who were seated within the target, or none; and the worst scene's p99."""
    steps = [each for name, each in found.items() if name.startswith("seated_")]
    held = [step for step in steps if step["p99_ms"] <= scenes.TARGET_P99_MS]
    crowded = [each for each in found.values() if "p99_ms" in each and each not in steps]
    return {
        "seated_players": held[-1]["players"] if held else 0,
        "p99_ms": (held or steps)[-1]["p99_ms"] if steps else None,
        "stampede_p99_ms": max((each["p99_ms"] for each in crowded), default=None),
    }


async def main():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 65536), most_files))
    postgres = Postgres().start()
    try:
        with tempfile.TemporaryDirectory() as scratch:
            first, second, third = (Path(tempfile.mkdtemp(dir=scratch)) for _ in range(3))
            if set(sys.argv[1:]) - {"one_busy_of_four", "embedded"} or len(sys.argv) == 1:
                await full_stack(first, postgres)
            if is_wanted("one_busy_of_four"):
                await four_processes(second, postgres)
            if is_wanted("embedded"):
                await embedded(third)
    finally:
        postgres.remove()
    figures["embedded"] |= headline(figures["embedded"])
    print(json.dumps(headline(figures["full_stack"]) | figures))
    return 1 if "tracebacks" in figures else 0


sys.exit(uvloop.run(main()))
