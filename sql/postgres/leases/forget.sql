-- Those in $1 or, if $2 is set, all others. One whose watchdog still beats stays.
DELETE FROM leases
WHERE (worker = ANY ($1)) <> $2 AND (ended OR beat_at + length * interval '1 millisecond' < clock_timestamp())
