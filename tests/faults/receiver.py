"""The loopback server behind the HTTP queue, which records each request as a handler would."""

import os
import threading
from collections.abc import Callable
from contextlib import suppress
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from socketserver import BaseRequestHandler, ThreadingTCPServer

from handler import handle

STATUSES = {"ok": 200, "fail": 503, "reject": 422}


def sockets_between(client_port: int, server_port: int) -> set[str]:
    """The client's end of a connection, as /proc/PID/fd names it."""
    sockets = set()
    for line in Path("/proc/net/tcp").read_text().splitlines()[1:]:
        fields = line.split()
        local, remote, inode = fields[1], fields[2], fields[9]
        if local.endswith(f":{client_port:04X}") and remote.endswith(f":{server_port:04X}"):
            sockets.add(f"socket:[{inode}]")
    return sockets


def open_files(pid: int) -> set[str]:
    found = set()
    with suppress(OSError):
        for descriptor in Path(f"/proc/{pid}/fd").iterdir():
            with suppress(OSError):
                found.add(os.readlink(descriptor))
    return found


class LoopbackServer(ThreadingTCPServer):
    """Serves until its `with` block ends, and can tell which worker is calling."""

    request_queue_size = 64
    daemon_threads = True

    def __init__(
        self, conversation: type[BaseRequestHandler], directory: Path, workers: Callable[[], dict[str, int]]
    ) -> None:
        """`workers` gives the pid of each live worker, by its name in the journal."""
        super().__init__(("127.0.0.1", 0), conversation)
        self.directory = directory
        self.workers = workers
        self.port = self.server_address[1]
        threading.Thread(target=self.serve_forever, daemon=True).start()

    def server_close(self) -> None:
        self.shutdown()
        super().server_close()

    def sender(self, port: int) -> str | None:
        """The worker that owns the connection from this port. If none does, it was abandoned before it was accepted."""
        sockets = sockets_between(port, self.port)
        for name, pid in self.workers().items():
            if sockets & open_files(pid):
                return name
        return None


class Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    server: LoopbackServer
    holder: str | None = None

    def handle(self) -> None:
        self.holder = self.server.sender(self.client_address[1])
        if self.holder:
            with suppress(ConnectionError):
                super().handle()

    def do_POST(self) -> None:
        length = int(self.headers.get("content-length", 0))
        body = self.rfile.read(length)
        if not body or len(body) < length:
            raise ConnectionAbortedError
        queue, key, message, attempt = (self.headers[f"qlane-{name}"] for name in ("queue", "key", "id", "attempt"))
        directory = str(self.server.directory)
        outcome = handle(directory, str(self.holder), queue, key, int(message), int(attempt), body.decode())
        self.send_response_only(STATUSES[outcome])
        self.send_header("content-length", "0")
        self.end_headers()
