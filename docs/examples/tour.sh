#!/bin/sh
# Shows ordered lanes, a failure that holds one of them, and its repair, on a scratch file.
# Builds qlane with cargo first, unless QLANE names a binary.
set -eu

if [ -z "${QLANE:-}" ]; then
    cd "$(dirname "$0")/../.."
    QLANE=$(cargo build --locked --message-format json-render-diagnostics |
        sed -n 's/.*"executable":"\([^"]*\)".*/\1/p')
    [ -n "$QLANE" ] || exit 1
fi
case $QLANE in
    /*) ;;
    */*) QLANE=$PWD/$QLANE ;;
esac

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
trap 'exit 130' INT TERM
cd "$scratch"
export QLANE_DB="$scratch/tour.db"

say() { printf '\n# %s\n' "$*"; }
qlane() {
    printf '$ qlane %s\n' "$*"
    "$QLANE" "$@"
}

cat > changes.jsonl <<'END'
{"user": 1, "plan": "free"}
{"user": 2, "plan": "free"}
{"user": 3, "plan": "free"}
{"user": 1, "plan": "team"}
{"user": 2, "plan": "team"}
{"user": 3, "plan": "team"}
END
cat > sync.sh <<'END'
#!/bin/sh
if [ -e "locked.$QLANE_KEY" ]; then
    echo "account $QLANE_KEY is locked" >&2
    exit 1
fi
cat
END
chmod +x sync.sh
touch locked.2

say "Each user's changes run in order, and different users run side by side."
qlane queue add profiles --partition-by user --exec ./sync.sh --max-threads 4
qlane message enqueue -q profiles --from changes.jsonl

say "User 2's first change fails, so the drain exits 5."
qlane run-workers --drain || [ $? = 5 ]

say "Only that user's lane is held."
qlane queue list
qlane message list --columns id,key,state,payload
qlane why 5

say "Unlock the account and retry: the lane goes on from where it stopped."
rm locked.2
qlane retry 2
qlane run-workers --drain
qlane queue list

say "All $("$QLANE" message count --state 'done') changes are synced."
