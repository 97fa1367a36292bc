"""`make bench`: one Daphne process on PostgreSQL and Redis, beside a textbook baseline."""

import asyncio
import gc
import json
import resource
import statistics
import sys
import tempfile
from pathlib import Path

from tests.support.portals import FullStack, Portal
from tests.support.programs import free_port, is_listening
from tests.support.services import Postgres
from tests.support.waiting import until

from .load import flat_out, paced, seat_all

figures = {}


def note(**found):
    figures.update({name: round(value, 2) for name, value in found.items()})
    print(", ".join(f"{name} {figures[name]}" for name in found), file=sys.stderr, flush=True)


def milliseconds(latencies, percentile):
    return 1000 * statistics.quantiles(latencies, n=100, method="inclusive")[percentile - 1]


def kilobytes(process):
    status = Path(f"/proc/{process.running.pid}/status").read_text()
    return int(status.split("VmRSS:")[1].split()[0])


async def seated(portal, stem, count, port=None, **options):
    return await seat_all(
        port or portal.port, portal.stage("bench.tables", stem=stem, count=count, **options)
    )


async def leave(*groups):
    await asyncio.gather(*(table.leave() for tables in groups for table in tables))


async def throughput(portal):
    portal.add(
        "textbook",
        "-m",
        "daphne",
        "-v",
        "0",
        "-p",
        port := free_port(),
        "tests.bench.textbook:application",
    )
    until(lambda: is_listening(port), "the baseline")
    ours = await seated(portal, "ours", 50)
    theirs = await seated(portal, "theirs", 50, port, textbook=True)
    # In turns, so that a slow spell of the machine falls on both. The first turn warms up.
    rates = [
        [await flat_out(tables, seconds) for tables in (ours, theirs)] for seconds in (1, 4, 4, 4)
    ]
    fast, slow = map(statistics.median, zip(*rates[1:], strict=True))
    note(moves_per_s=fast, textbook_moves_per_s=slow, times_the_baseline=fast / slow)
    await leave(ours, theirs)
    portal.processes["textbook"].kill()


async def latency_and_memory(portal):
    web = portal.processes["web1"]
    await asyncio.sleep(3)
    before = kilobytes(web)
    tables = await seated(portal, "many", 500)
    for table in tables:
        table.ping_like_a_browser()
    await asyncio.sleep(3)
    gc.freeze()
    latencies = await paced(tables, rate=100, seconds=25)
    during = kilobytes(web)
    note(
        p50_ms=milliseconds(latencies, 50),
        p99_ms=milliseconds(latencies, 99),
        kb_per_socket=(during - before) / 2000,
    )
    await asyncio.to_thread(portal.stage, "abort_tables", codes=[table.code for table in tables])
    await leave(tables)
    await asyncio.sleep(20)
    note(memory_returned_to_the_system=(during - kilobytes(web)) / (during - before))
    tables = await seated(portal, "more", 500)
    note(kb_per_socket_of_a_second_wave=(kilobytes(web) - during) / 2000)
    await leave(tables)


async def spectators(portal):
    tables = await seated(portal, "final", 2)
    portal.add("crowd", "-m", "tests.bench.load", portal.port, tables[1].code, 500)
    while "watching" not in portal.processes["crowd"].output:
        await asyncio.sleep(0.2)
    await asyncio.sleep(2)
    without, beside = [await paced([table], rate=10, seconds=15) for table in tables]
    note(
        p99_ms_alone=milliseconds(without, 99), p99_ms_with_500_spectators=milliseconds(beside, 99)
    )
    portal.processes["crowd"].kill()
    await leave(tables)


async def growth(portal):
    async def median_move(table, moves=80):
        return milliseconds(await paced([table], rate=35, seconds=moves / 35), 50)

    long, fresh, later = tables = await seated(portal, "long", 3)
    portal.stage("staged_table", names=["anna", "bruno"], moves=1000)
    portal.stage("bench.stored_matches", count=1_000, entries=40)
    await paced([long], rate=35, seconds=14)
    early, late = await median_move(fresh), await median_move(long)
    portal.stage("bench.stored_matches", count=9_000, entries=40)
    note(late_move_ratio=late / early, ten_times_stored_ratio=await median_move(later) / early)
    await leave(tables)


async def embedded(folder):
    with Portal(folder) as portal:
        tables = await seated(portal, "small", 100)
        for table in tables:
            table.ping_like_a_browser()
        latencies = await paced(tables, rate=100, seconds=8)
        note(
            embedded_p99_ms=milliseconds(latencies, 99),
            embedded_moves_per_s=await flat_out(tables[:50], 5),
        )
        await leave(tables)


async def main():
    _, most_files = resource.getrlimit(resource.RLIMIT_NOFILE)
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 16384), most_files))
    postgres = Postgres().start()
    with tempfile.TemporaryDirectory() as folder:
        try:
            with FullStack(Path(folder), postgres) as portal:
                parts = (throughput, spectators, growth, latency_and_memory)
                for part in parts:
                    if part.__name__ in sys.argv or len(sys.argv) == 1:
                        await part(portal)
                pk = portal.stage("bench.open_event", stem="grande", players=1000)["pk"]
                note(round_one_of_1000_s=portal.stage("bench.start_event", pk=pk, tables=500))
                assert "Traceback" not in portal.output, portal.output
        finally:
            postgres.remove()
        await embedded(Path(folder))
    print(json.dumps(figures))


if __name__ == "__main__":
    asyncio.run(main())
