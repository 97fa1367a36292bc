import asyncio
import time


def until(condition, what, timeout=30):
    """Poll until the condition gives something true, and return that."""
    deadline = time.monotonic() + timeout
    while not (result := condition()):
        assert time.monotonic() < deadline, f"waited {timeout} s for {what}"
        time.sleep(0.02)
    return result


async def eventually(condition, timeout=30):
    """`until`, for what the running event loop has to bring about."""
    async with asyncio.timeout(timeout):
        while not condition():
            await asyncio.sleep(0.005)
