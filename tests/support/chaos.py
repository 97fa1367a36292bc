"""Two tournaments, one of them in pairs, while each part of the portal fails in a seeded order."""

import asyncio
import random
import time

from .portals import SeveralServers
from .unsteady_player import UnsteadyPlayer


def survive(folder, postgres, *, seed, players, in_pairs, rounds):
    with SeveralServers(folder, postgres) as portal:
        sessions = portal.stage("sessions", count=players, stem="entrant")
        sessions += portal.stage("sessions", count=in_pairs, stem="partner")
        terms = {"format": "swiss", "swiss_rounds": rounds, "table_size": 4, "buy_in": 100}
        terms |= {"clock": "fast", "break_seconds": 1}
        singles = portal.stage("entered", players=players, **terms)
        pairs = portal.stage("entered", players=in_pairs, stem="partner", pairs=True, **terms)
        events = [singles] * players + [pairs] * in_pairs
        people = [
            UnsteadyPlayer(
                portal.url, session, random.Random(f"{seed} {number}"), think_seconds=0.2
            )
            for number, session in enumerate(sessions)
        ]
        began = time.monotonic()
        faults = asyncio.run(_play_through_faults(portal, events, people, random.Random(seed)))
        acks = _check(portal, people, tables=rounds * len(people) // 4)
    return {
        "seed": seed,
        "seconds": round(time.monotonic() - began),
        "faults": faults,
        "acks": acks,
    }


async def _play_through_faults(portal, events, people, rng):
    faults = []

    async def break_things():
        while True:
            parts = [
                rng.choice(["web1", "web2"]),
                rng.choice(["worker1", "worker2"]),
                "beat",
                "redis",
                "postgres",
            ]
            for part in rng.sample(parts, len(parts)):
                await asyncio.sleep(rng.uniform(1, 3))
                await asyncio.to_thread(_fail, portal, part, seconds=rng.uniform(0.5, 2))
                faults.append(part)
            await asyncio.sleep(8)

    breaking = asyncio.create_task(break_things())
    await asyncio.wait_for(asyncio.gather(*map(UnsteadyPlayer.play_event, people, events)), 400)
    assert not breaking.done(), breaking.exception()
    assert len(faults) >= 5, "the tournament ended before every part had failed"
    return len(faults)


def _fail(portal, part, seconds):
    if part == "postgres":
        portal.postgres.crash()
    else:
        portal.processes[part].kill()
    time.sleep(seconds)
    (portal.postgres if part == "postgres" else portal.processes[part]).start()


def _check(portal, people, tables):
    def rows(model, *columns, **conditions):
        return list(map(tuple, portal.stage("rows", model=model, columns=columns, **conditions)))

    log = rows("games.LogEntry", "table__code", "move_id", "seq", "kind")
    acks = {ack for person in people for ack in person.acks}
    assert acks <= {entry[:3] for entry in log}, "an acknowledged move was lost"
    kinds = {kind for *_, kind in log}
    entries = rows("games.LogEntry", "table__code", "seq", "kind", "user", "uptime", "created_at")
    forced = {entry[0] for entry in entries if entry[2] not in ("sit", "ready", "move")}
    evidence = "\n".join(str(entry) for entry in entries if entry[0] in forced)
    assert kinds == {"sit", "ready", "move"}, f"someone was timed out:\n{evidence}"
    assert rows("games.Table", "status") == [("finished",)] * tables
    last_seq = {code: seq for code, _, seq, _ in log}
    for person in people:
        assert {
            code: state["seq"] for code, state in person.states.items()
        }.items() <= last_seq.items()
    assert sum(len(person.states) for person in people) == 4 * tables
    prizes = rows("wallet.Transfer", "target", "amount", reason="prize")
    assert sum(dict(prizes).values()) == sum(amount for _, amount in prizes) == 100 * len(people)
    portal.manage("audit")
    return len(acks)
