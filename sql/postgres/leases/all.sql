SELECT worker, length, beat, beat_at + length * interval '1 millisecond' < clock_timestamp(), ended, starts
FROM leases
