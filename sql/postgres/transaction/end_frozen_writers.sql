-- Ends the sessions of this role that hold one of the store's locks, whose keys have $1 as their upper half, and
-- have kept the server waiting for $2 milliseconds. No timeout of the server's covers one that froze in mid-batch.
SELECT pg_terminate_backend(pid)
FROM pg_stat_activity a
WHERE usename = current_user AND datname = current_database() AND wait_event IN ('ClientRead', 'ClientWrite')
  AND state_change < clock_timestamp() - $2 * interval '1 millisecond'
  AND pid IN (SELECT pid FROM pg_locks WHERE locktype = 'advisory' AND granted AND classid::bigint = $1)
