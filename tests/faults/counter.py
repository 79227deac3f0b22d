"""The soak's stream handler. It answers at once, and records how many ids it saw and their sum."""

import os


def main() -> None:
    counts = os.open(f"{os.environ['FAULTS_DIR']}/counts", os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    rest = b""
    with open(1, "wb") as answers:
        while chunk := os.read(0, 1 << 16):
            *lines, rest = (rest + chunk).split(b"\n")
            # Each line starts with its id. Parsing all of its JSON would make this the bottleneck.
            ids = [int(line[len('{"id":') : line.index(b",")]) for line in lines]
            os.write(counts, b"%d %d\n" % (len(ids), sum(ids)))
            answers.write(b"".join(b"ok %d\n" % message for message in ids))
            answers.flush()


if __name__ == "__main__":
    main()
