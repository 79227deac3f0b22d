"""Three hosts share a PostgreSQL store, through kills, partitions, server crashes and a failover."""

import time
from contextlib import ExitStack
from random import Random

from chaos import MEAN_SECONDS_BETWEEN_KILLS, Workers, drive, judge
from harness import EXIT_TRY_AGAIN, Finished, Result, Sandbox, Settings, wait_until
from history import Queue, note
from network import PRIMARY, STANDBY, Cable, Namespace, Server
from traffic import Traffic

URL = f"postgres://app@{PRIMARY},{STANDBY}/app?target_session_attrs=read-write&connect_timeout=2"
LEASE_SECONDS = 5
# Before each outage.
WORKER_KILLS, PRODUCER_KILLS = 4, 2
QUEUES = [
    Queue("exec", "exec"),
    Queue("stream", "stream"),
    Queue("batched", "stream", lane_batch=4),
    Queue("pull", "pull"),
    Queue("relayed", "stream", batch_of_one=True),
    Queue("relay", "to-queue", target="relayed"),
    Queue("flow-exec", "exec", for_workflows=True),
    Queue("flow-stream", "stream", for_workflows=True),
]


class Host(Sandbox):
    """Hosts share the journal and the handlers' locks, but none can see another's workers."""

    def __init__(self, settings: Settings, name: str, namespace: Namespace) -> None:
        super().__init__(settings.qlane, settings.scratch)
        private = settings.scratch / name
        private.mkdir()
        self.prefix = [*namespace.enter, "env", f"QLANE_HOST={name}", f"TMPDIR={private}"]

    def command(self, *args: str) -> list[str]:
        return [*self.prefix, str(self.qlane), "--db", URL, *args]

    def met_outage(self, done: Finished) -> bool:
        return done.returncode == EXIT_TRY_AGAIN or (done.returncode == 1 and "it is unknown whether" in done.stderr)


class Outages:
    def __init__(self, settings: Settings, cleanup: ExitStack) -> None:
        self.partitions, self.crashes = (3, 2) if settings.quick else (30, 20)
        hub = Namespace(cleanup)
        self.operator = Host(settings, "hub", hub)
        self.cables: dict[Sandbox, Cable] = {}
        for number in (1, 2, 3):
            namespace = Namespace(cleanup)
            self.cables[Host(settings, f"host{number}", namespace)] = Cable(hub, namespace, number)
        settings.scratch.chmod(0o711)
        self.primary = Server(hub, PRIMARY, settings.scratch / "primary", cleanup)
        self.standby = Server(hub, STANDBY, settings.scratch / "standby", cleanup)
        self.primary.create()
        self.standby.follow(self.primary)

    def inject(self, workers: Workers, traffic: Traffic, random: Random) -> str:
        outages = [self.partition] * self.partitions + [self.crash] * self.crashes
        random.shuffle(outages)
        for number, outage in enumerate(outages):
            kill_some(workers, traffic, random)
            # Every third is long enough for leases to be lost.
            outage(workers, random, LEASE_SECONDS * 1.5 if number % 3 == 0 else random.uniform(0.1, 2))
        producer_kills = PRODUCER_KILLS * len(outages)
        wait_until("every requested kill has hit a producer", lambda: len(traffic.killed) == producer_kills)
        self.fail_over(workers, traffic)
        worker_kills = WORKER_KILLS * len(outages)
        return (
            f"{worker_kills + producer_kills} kills ({worker_kills} workers, {producer_kills} producers), "
            f"{self.partitions} partitions, {self.crashes} server crashes, 1 promotion"
        )

    def partition(self, workers: Workers, random: Random, seconds: float) -> None:
        name = random.choice(list(workers.processes))
        cable = self.cables[workers.host_of[name]]
        directions = random.choice([["requests", "answers"], ["requests"], ["answers"]])
        note(self.operator, "cut-off", name)
        for direction in directions:
            cable.cut(direction)
        time.sleep(seconds)
        for direction in directions:
            cable.mend(direction)

    def cut_off_all(self, workers: Workers) -> None:
        for name in workers.processes:
            note(self.operator, "cut-off", name)

    def crash(self, workers: Workers, random: Random, seconds: float) -> None:
        self.cut_off_all(workers)
        self.primary.crash()
        time.sleep(seconds)
        self.primary.start()
        self.primary.wait_for_standby()

    def fail_over(self, workers: Workers, traffic: Traffic) -> None:
        """No worker is replaced from here on, so those that were running must find the new primary themselves."""
        self.cut_off_all(workers)
        self.primary.vanish()
        self.standby.promote()
        before = len(traffic.packages)
        wait_until("the new primary takes messages", lambda: sum(bool(p.ids) for p in traffic.packages[before:]) >= 5)


def kill_some(workers: Workers, traffic: Traffic, random: Random) -> None:
    for _ in range(PRODUCER_KILLS):
        traffic.request_kill("producer")
    for _ in range(WORKER_KILLS):
        time.sleep(random.expovariate(1 / MEAN_SECONDS_BETWEEN_KILLS))
        workers.kill(random.choice(list(workers.processes)))
        workers.start_missing()
    # Only a worker that has started rides an outage out.
    wait_until("the workers have started", workers.have_started)
    time.sleep(random.uniform(0.2, 1))


def hosts(settings: Settings) -> Result:
    with ExitStack() as cleanup:
        outages = Outages(settings, cleanup)
        outages.operator.run("init")
        outages.operator.run("config", "set", "worker-lease", f"{LEASE_SECONDS}s")
        workers = Workers(outages.operator, list(outages.cables))
        return judge(workers, QUEUES, *drive(workers, QUEUES, settings.seed, outages.inject))
