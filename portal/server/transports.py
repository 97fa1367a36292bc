"""Where the portal reaches into Twisted and Autobahn, each time for a measured share of a core."""

from typing import Any

from autobahn.websocket import protocol


def write_at_once(transport: Any) -> None:
    """Twisted buffers each frame, asks the loop to say when it may write, and then withdraws that.

    A socket with nothing waiting nearly always may.
    """
    write_later = transport.write

    def write(data: bytes) -> None:
        if transport.connected and not (transport.dataBuffer or transport._tempDataLen):
            sent = transport.writeSomeData(data)
            # Anything else is an error, which Twisted will meet again and deal with.
            data = data[sent:] if isinstance(sent, int) else data
        write_later(data)

    # Or the state that follows an ack would wait for the client to confirm that one.
    transport.setTcpNoDelay(True)
    transport.write = write


def skip_unread_debugging() -> None:
    """Autobahn pretty-prints its settings for each connection, for a log line that it drops."""
    protocol.pformat = type  # type: ignore[attr-defined,assignment]
