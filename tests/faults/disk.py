"""A disk that promises no more than POSIX does. It replays the log of recorder.c, and then loses power.

A write is safe once its file is synced, and a name once its directory is. Anything else may survive or not, in any
order, sector by sector.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from typing import NamedTuple

SECTOR = 512
PATTERNS = ("*.db", "*.db-wal", "*.db-journal")


class Change(NamedTuple):
    call: str
    offset: int
    data: bytes

    def sectors(self) -> Iterator["Change"]:
        if self.call == "truncate":
            yield self
        offset, data = self.offset, self.data
        while data:
            length = SECTOR - offset % SECTOR
            yield Change(self.call, offset, data[:length])
            offset, data = offset + length, data[length:]

    def apply_to(self, content: bytearray) -> None:
        content.extend(bytes(max(0, self.offset - len(content))))
        if self.call == "truncate":
            del content[self.offset :]
        else:
            content[self.offset : self.offset + len(self.data)] = self.data


@dataclass
class File:
    synced: bytearray = field(default_factory=bytearray)
    unsynced: list[Change] = field(default_factory=list)

    def sync(self) -> None:
        for change in self.unsynced:
            change.apply_to(self.synced)
        self.unsynced.clear()

    def after_cut(self, survival: float, random: Random) -> bytes:
        content = bytearray(self.synced)
        for change in self.unsynced:
            for sector in change.sectors():
                if random.random() < survival:
                    sector.apply_to(content)
        return bytes(content)


def read_files(directory: Path) -> dict[str, bytes]:
    return {path.name: path.read_bytes() for pattern in PATTERNS for path in directory.glob(pattern)}


class Disk:
    def __init__(self, before: dict[str, bytes], log: Path) -> None:
        # What each name has stood for since the directory's last sync, oldest first. None is no file.
        self.names: dict[str, list[File | None]] = {name: [File(bytearray(data))] for name, data in before.items()}
        self.syncs = 0
        with log.open("rb") as entries:
            while line := entries.readline():
                call, name, offset, length = line.decode().split()
                self.replay(name, Change(call, int(offset), entries.read(int(length))))

    def replay(self, name: str, change: Change) -> None:
        self.syncs += change.call == "sync"
        if name == ".":
            self.names = {name: files[-1:] for name, files in self.names.items()}
            return
        files = self.names.setdefault(name, [None])
        file = files[-1]
        if change.call == "unlink":
            files.append(None)
        elif change.call == "create":
            if file is None:
                files.append(File())
        elif file is None:
            raise ValueError(f"the log has a {change.call} of {name}, which it never created")
        elif change.call == "sync":
            file.sync()
        else:
            file.unsynced.append(change)

    def after_cut(self, survival: float, random: Random) -> dict[str, bytes]:
        """The files, if each change that was not synced survives with this probability."""
        found = {}
        for name, (file, *later) in self.names.items():
            for successor in later:
                if random.random() < survival:
                    file = successor
            if file:
                found[name] = file.after_cut(survival, random)
        return found
