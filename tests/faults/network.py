"""A private network of namespaces: hosts around a hub, on which a primary and its synchronous standby run."""

import os
import shutil
import subprocess
from contextlib import ExitStack
from pathlib import Path

from harness import Aborted, wait_until

PRIMARY, STANDBY = "10.77.0.1", "10.77.0.2"
NOBODY = 65534  # The server refuses to run as root.
NO_SUCH_CARD = "02:00:00:00:00:01"


def must(*command: str | Path) -> str:
    done = subprocess.run(command, capture_output=True, text=True, cwd="/")
    if done.returncode != 0:
        raise Aborted(f"`{' '.join(map(str, command))}` failed: {done.stderr.strip()}")
    return done.stdout.strip()


class Namespace:
    """It has no name and no way out, and goes with the last process in it."""

    def __init__(self, cleanup: ExitStack) -> None:
        command = ["unshare", "--net", "sh", "-c", "echo ready; read -r _"]
        keeper = cleanup.enter_context(subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE))
        if not keeper.stdout.readline():
            raise Aborted("cannot make a network namespace; run this part as root")
        self.pid = keeper.pid
        self.enter = ["nsenter", "--net", "--target", str(keeper.pid)]
        self.ip("link set lo up")

    def ip(self, line: str) -> None:
        must(*self.enter, "ip", *line.split())


class Cable:
    """Joins a host to the hub."""

    def __init__(self, hub: Namespace, host: Namespace, number: int) -> None:
        device, near, far = f"cable{number}", f"10.77.{number}.1", f"10.77.{number}.2"
        hub.ip(f"link add {device} type veth peer name {device} netns {host.pid}")
        for end, address in ((hub, near), (host, far)):
            end.ip(f"address add {address}/24 dev {device}")
            end.ip(f"link set {device} up")
        host.ip(f"route add 10.77.0.0/24 via {near}")
        self.neighbours = {"answers": (hub, f"{far} dev {device}"), "requests": (host, f"{near} dev {device}")}

    def cut(self, direction: str) -> None:
        """Packets go to a card that does not exist, so neither end gets an error."""
        end, neighbour = self.neighbours[direction]
        end.ip(f"neighbour replace {neighbour} lladdr {NO_SUCH_CARD} nud permanent")

    def mend(self, direction: str) -> None:
        end, neighbour = self.neighbours[direction]
        end.ip(f"neighbour delete {neighbour}")


def server_programs() -> Path:
    found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
    if not found:
        raise Aborted("cannot find initdb; install PostgreSQL")
    return Path(found).resolve().parent


class Server:
    def __init__(self, hub: Namespace, address: str, directory: Path, cleanup: ExitStack) -> None:
        self.hub, self.address, self.dir = hub, address, directory
        self.is_running = False
        hub.ip(f"address add {address}/32 dev lo")
        directory.mkdir(mode=0o700)
        os.chown(directory, NOBODY, NOBODY)
        cleanup.callback(self.crash)

    def program(self, name: str, *args: str | Path) -> str:
        return must(*self.hub.enter, f"--setuid={NOBODY}", f"--setgid={NOBODY}", server_programs() / name, *args)

    def sql(self, statement: str) -> str:
        return self.program("psql", "-XAt", "-h", self.address, "-U", "admin", "-d", "postgres", "-c", statement)

    def create(self) -> None:
        self.program("initdb", "-U", "admin", "-A", "trust", "-E", "UTF8", "--locale=C", "--no-sync", "-D", self.dir)
        rules = [f"host {database} all 10.77.0.0/16 trust\n" for database in ("all", "replication")]
        (self.dir / "pg_hba.conf").write_text("".join(rules))
        self.start()
        self.sql("ALTER SYSTEM SET wal_keep_size = '1GB'")
        self.sql("CREATE ROLE app LOGIN")
        self.sql("CREATE DATABASE app OWNER app")

    def follow(self, primary: "Server") -> None:
        self.program("pg_basebackup", "-h", primary.address, "-U", "admin", "-R", "-N", "-c", "fast", "-D", self.dir)
        self.start()
        primary.sql("ALTER SYSTEM SET synchronous_standby_names = '*'")
        primary.sql("SELECT pg_reload_conf()")
        primary.wait_for_standby()

    def wait_for_standby(self) -> None:
        wait_until("the standby is in step", lambda: self.sql("SELECT sync_state FROM pg_stat_replication") == "sync")

    def start(self) -> None:
        options = f"-h {self.address} -k '' -c wal_retrieve_retry_interval=100ms"
        self.program("pg_ctl", "-D", self.dir, "-l", self.dir / "log", "-o", options, "-w", "start")
        self.is_running = True

    def crash(self) -> None:
        """An immediate stop writes nothing more, so what was only in the server's memory is lost."""
        if self.is_running:
            self.program("pg_ctl", "-D", self.dir, "-m", "immediate", "-w", "stop")
            self.is_running = False

    def vanish(self) -> None:
        """As when its machine dies: nothing answers at its address, not even with a refusal."""
        self.hub.ip(f"address delete {self.address}/32 dev lo")
        self.crash()

    def promote(self) -> None:
        self.program("pg_ctl", "-D", self.dir, "-w", "promote")
