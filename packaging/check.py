#!/usr/bin/env python3
"""Installs each package in target/dist into a copy of a clean Debian root, and uses it. See docs/installing.md."""

import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[1]
DIST = Path(os.environ.get("CARGO_TARGET_DIR", PROJECT / "target")) / "dist"
INSTALLS = {
    "/usr/local": "tar -xzf qlane-*.tar.gz -C /usr/local --strip-components 1",
    "/usr": "dpkg -i qlane_*.deb",
}
ENVIRONMENT = {"PATH": "/usr/local/bin:/usr/sbin:/usr/bin", "HOME": "/root"}


class Hook(BaseHTTPRequestHandler):
    """Answers with the name by which it was reached."""

    def do_POST(self) -> None:
        self.rfile.read(int(self.headers["content-length"]))
        self.send_response_only(200)
        self.end_headers()
        self.wfile.write(self.headers["host"].encode())


def serve_names(server: socket.socket) -> None:
    """A DNS server that knows only by-dns.test, as 127.0.0.1."""
    while True:
        query, client = server.recvfrom(512)
        question = query[12 : query.index(0, 12) + 5]
        is_known = question.startswith(b"\x06by-dns\x04test\0")
        has_answer = is_known and question.endswith(b"\0\1\0\1")  # It asks for an IPv4 address.
        header = query[:2] + bytes([0x81, 0x80 if is_known else 0x83, 0, 1, 0, has_answer, 0, 0, 0, 0])
        answer = b"\xc0\x0c\0\1\0\1\0\0\0\0\0\4" + socket.inet_aton("127.0.0.1") if has_answer else b""
        server.sendto(header + question + answer, client)


def expect(root: Path, script: str, *wanted: str, wrapper: tuple[str, ...] = ()) -> str:
    """Runs a script in the root. It must succeed, and print each of the texts."""
    command = [*wrapper, "chroot", str(root), "sh", "-euc", script]
    done = subprocess.run(command, env=ENVIRONMENT, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    missing = [text for text in wanted if text not in done.stdout]
    if done.returncode != 0 or missing:
        sys.exit(f"this exited {done.returncode}, and lacks {missing}:\n{script}\n\n{done.stdout}")
    return done.stdout


def check_readme(root: Path) -> None:
    readme = (PROJECT / "README.md").read_text()
    script, output = ("".join(re.findall(rf"```{label}\n(.*?)```", readme, re.DOTALL)) for label in ("sh", "output"))
    expect(root, script, *output.splitlines())


def check_sweep(root: Path) -> None:
    """Only the packages are optimised across crates, and a compiler has got this wrong there."""
    expect(root, "echo $(qlane each --keep-order -- echo {1}{2} ::: a b ::: 1 2)", "a1 a2 b1 b2")


def check_names(root: Path) -> None:
    (root / "etc/hosts").write_text("127.0.0.1 localhost by-file.test\n")
    (root / "etc/resolv.conf").write_text("nameserver 127.0.0.1\n")
    test = "qlane alert test --webhook http://{}/"
    for host in ("by-file.test", "by-dns.test"):
        deliver = f"qlane queue add {host} --http http://{host}/; id=$(qlane enqueue -q {host} x)"
        expect(root, f"{deliver}; qlane run-workers --drain; echo got $(qlane show $id --result)", f"got {host}")
    # A name that the files lack is what would make glibc load the system's other sources.
    expect(root, test.format("unknown.test") + " || echo exit $?", "exit 5")
    expect(root, "qlane --db /srv/a/q.db init --group unknown || echo exit $?", "exit 2")
    expect(root, "mkdir /srv/a; qlane --db /srv/a/q.db init --group staff; stat -c 'of %G' /srv/a/q.db", "of staff")


def check_spawning(root: Path) -> None:
    """posix_spawn shows as a clone that shares its memory."""
    strace = ("strace", "-f", "--trace=clone,clone3,execve")
    log = expect(root, "echo x | exec qlane each -- /bin/true", wrapper=strace)
    if not re.search(r"CLONE_VFORK", log):
        sys.exit(f"the binary forks to start a handler:\n{log}")


def check_unit(root: Path) -> None:
    expect(root, "systemd-analyze verify qlane.service qlane-serve.service; systemctl enable qlane")
    as_service = "runuser -u qlane -- qlane --db /var/lib/qlane/qlane.db"
    expect(root, f"install -d -o qlane /var/lib/qlane; {as_service} init; {as_service} run-workers --drain")
    expect(root, "dpkg --purge qlane; test ! -e /usr/bin/qlane; test -e /var/lib/qlane/qlane.db")


def check_package(clean: Path, prefix: str) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch, "root")
        subprocess.run(["cp", "-a", clean, root], check=True)
        shutil.copytree(DIST, root / "tmp/dist")
        subprocess.run(["mount", "-t", "proc", "proc", root / "proc"], check=True)
        try:
            expect(root, f"cd /tmp/dist; sha256sum -c SHA256SUMS; {INSTALLS[prefix]}")
            expect(root, "command -v qlane; man qlane-queue-add", f"{prefix}/bin/qlane", "--max-threads")
            expect(root, f"bash -c '. {prefix}/share/bash-completion/completions/qlane; complete -p qlane'", "-F")
            check_readme(root)
            check_sweep(root)
            check_names(root)
            check_spawning(root)
            if prefix == "/usr":
                check_unit(root)
        finally:
            subprocess.run(["umount", root / "proc"], check=True)
    print(f"ok {INSTALLS[prefix]}")


def main() -> None:
    if len(sys.argv) != 2 or not Path(sys.argv[1], "etc/debian_version").exists() or not DIST.exists():
        sys.exit("run packaging/build.sh, and then name a root that debootstrap has made")
    # With a network and mounts of its own, this reaches nothing but its own servers, and leaves nothing mounted.
    if "QLANE_CHECK_IS_APART" not in os.environ:
        os.execvp(
            "unshare", ["unshare", "--net", "--mount", "env", "QLANE_CHECK_IS_APART=1", sys.executable, *sys.argv]
        )
    subprocess.run(["ip", "link", "set", "lo", "up"], check=True)
    names = socket.socket(type=socket.SOCK_DGRAM)
    names.bind(("127.0.0.1", 53))
    threading.Thread(target=serve_names, args=[names], daemon=True).start()
    threading.Thread(target=HTTPServer(("127.0.0.1", 80), Hook).serve_forever, daemon=True).start()
    for prefix in INSTALLS:
        check_package(Path(sys.argv[1]), prefix)


if __name__ == "__main__":
    main()
