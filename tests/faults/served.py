"""`qlane serve` under kills and power cuts: nothing that it has answered with 200 may be lost, or stored twice."""

import http.client
import itertools
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from random import Random
from urllib.parse import urlsplit

from disk import Disk, read_files
from harness import TIMEOUT, Aborted, Result, Sandbox, Settings, Violation
from power import build_recorder, restart

TOKEN = "t" * 32
CLIENTS = 8


class Server:
    def __init__(self, sandbox: Sandbox, extra_environment: dict[str, str]) -> None:
        command = sandbox.command("serve", "--listen", "127.0.0.1:0")
        environment = sandbox.environment() | extra_environment
        self.process = subprocess.Popen(command, stdout=subprocess.PIPE, text=True, cwd=sandbox.dir, env=environment)
        assert self.process.stdout
        with self.process.stdout as stdout:
            self.address = urlsplit(stdout.readline().strip()).netloc
        if not self.address:
            raise Aborted("`qlane serve` printed no URL")

    def post_until_dead(self, name: str, first: int) -> int:
        """Sends `NAME.FIRST` and so on. Returns the number of the one that got no answer, which is to be sent again."""
        connection = http.client.HTTPConnection(self.address, timeout=TIMEOUT)
        for number in itertools.count(first):
            body = f"{name}.{number}"
            try:
                headers = {"Authorization": f"Bearer {TOKEN}", "Idempotency-Key": body}
                connection.request("POST", f"/queues/in?key={name}", body, headers)
                answer = connection.getresponse()
                answer.read()
            except (OSError, http.client.HTTPException):
                break
            if answer.status != 200:
                raise Aborted(f"a request got {answer.status}")
        connection.close()
        return number

    def kill(self) -> None:
        self.process.kill()
        self.process.wait()


def check(sandbox: Sandbox, answered: dict[str, int]) -> list[Violation]:
    """Each client's lane must have all that was answered, in order, and at most the one request after that."""
    violations = sandbox.check_file()
    rows = sandbox.rows("message", "list")
    for name, count in answered.items():
        stored = [row["payload"] for row in rows if row["key"] == name]
        sent = [f"{name}.{number}" for number in range(count + 1)]
        if stored not in (sent, sent[:-1]):
            violations.append(Violation("lost", f"{name} had {count} answers, and its lane ends {stored[-3:]}"))
    return violations


def served(settings: Settings) -> Result:
    sandbox, random = Sandbox(settings.qlane, settings.scratch / "served"), Random(settings.seed)
    (sandbox.dir / "token").write_text(TOKEN)
    sandbox.run("queue", "add", "in", "--pull", "--accept", "token", "--accept-secret-file", "token")
    answered = {f"client{number}": 0 for number in range(CLIENTS)}
    recorder, rounds, violations = build_recorder(settings.scratch), 6 if settings.quick else 100, []

    def run(extra_environment: dict[str, str], kill_after: float | None) -> None:
        server = Server(sandbox, extra_environment)
        with ThreadPoolExecutor(CLIENTS) as clients:
            try:
                counts = clients.map(server.post_until_dead, answered, answered.values())
                if kill_after is not None:
                    time.sleep(kill_after)
                    server.kill()
                answered.update(zip(list(answered), list(counts), strict=True))
            finally:
                server.kill()

    for number in range(rounds):
        run({}, random.uniform(0.01, 0.1))
        violations += check(sandbox, answered)
        before, log = read_files(sandbox.dir), sandbox.dir / "disk.log"
        run({"LD_PRELOAD": str(recorder), "FAULTS_CUT": str(number % 20 + 1)}, None)
        restart(sandbox, Disk(before, log).after_cut(random.choice([0.0, 0.5, 0.9]), random))
        violations += check(sandbox, answered)
    return Result(f"{rounds} kills and {rounds} power cuts over {sum(answered.values())} answers", violations)
