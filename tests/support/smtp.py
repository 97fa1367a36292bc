"""A mail server that keeps what it is sent, and can be busy."""

import socketserver
import threading
from contextlib import contextmanager

MISSPELT_DOMAIN = "exampel.test"


class Mailbox(socketserver.StreamRequestHandler):
    """As much of SMTP as receiving a letter takes."""

    def handle(self):
        if self.server.refusals_left:
            self.server.refusals_left -= 1
            self.wfile.write(b"421 busy\r\n")
            return
        self.wfile.write(b"220 ready\r\n")
        for line in self.rfile:
            if line.upper().startswith(b"RCPT") and MISSPELT_DOMAIN.encode() in line:
                self.wfile.write(b"550 no such domain\r\n")
                continue
            if line.upper().startswith(b"DATA"):
                self.wfile.write(b"354 go on\r\n")
                self.server.letters.append(b"".join(iter(self.rfile.readline, b".\r\n")).decode())
            self.wfile.write(b"250 ok\r\n")


@contextmanager
def mail_server():
    with socketserver.ThreadingTCPServer(("127.0.0.1", 0), Mailbox) as server:
        server.letters, server.refusals_left = [], 0
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        yield server
        server.shutdown()
