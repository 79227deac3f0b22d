"""The loopback SMTP server behind the mail queue, which records each mail as a handler would."""

import email
import itertools
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from socketserver import StreamRequestHandler

from handler import handle
from receiver import LoopbackServer

REPLIES = {"ok": "250 taken", "fail": "451 try again", "reject": "554 refused"}


class MailServer(LoopbackServer):
    def __init__(self, directory: Path, workers: Callable[[], dict[str, int]]) -> None:
        # A mail does not say which attempt it is.
        self.attempts: defaultdict[int, itertools.count[int]] = defaultdict(lambda: itertools.count(1))
        super().__init__(Conversation, directory, workers)


class Conversation(StreamRequestHandler):
    server: MailServer

    def handle(self) -> None:
        if holder := self.server.sender(self.client_address[1]):
            with suppress(ConnectionError):
                self.converse(holder)

    def reply(self, line: str) -> None:
        self.wfile.write(f"{line}\r\n".encode())

    def converse(self, holder: str) -> None:
        self.reply("220 ready")
        for command in self.rfile:
            if command == b"DATA\r\n":
                self.reply("354 go on")
                self.reply(REPLIES[self.take(holder, self.read_mail())])
            else:
                self.reply("250 ok")

    def read_mail(self) -> bytes:
        text = b""
        while (line := self.rfile.readline()) != b".\r\n":
            if not line:
                raise ConnectionAbortedError
            text += line
        return text

    def take(self, holder: str, text: bytes) -> str:
        mail = email.message_from_bytes(text)
        # qlane: QUEUE: message ID KEY
        _, queue, _, number, key = mail["subject"].replace(":", "").split()
        attempt = next(self.server.attempts[int(number)])
        token = str(mail.get_payload()).strip()
        return handle(str(self.server.directory), holder, queue, key, int(number), attempt, token)
