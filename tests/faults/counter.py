"""The soak's stream handler. It answers at once, and records how many ids it saw and their sum."""

import os


def main() -> None:
    tally = os.open(f"{os.environ['FAULTS_DIR']}/tally", os.O_WRONLY | os.O_APPEND | os.O_CREAT, 0o600)
    rest = b""
    with open(1, "wb") as answers:
        while chunk := os.read(0, 1 << 16):
            *lines, rest = (rest + chunk).split(b"\n")
            ids = [int(line[len('{"id":') : line.index(b",")]) for line in lines]
            os.write(tally, b"%d %d\n" % (len(ids), sum(ids)))
            answers.write(b"".join(b"ok %d\n" % message for message in ids))
            answers.flush()


if __name__ == "__main__":
    main()
