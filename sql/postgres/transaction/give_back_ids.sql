-- $1 is the lock that all who draw ids share, $2 the last id to keep and $3 the last that was drawn.
-- If nobody has drawn since, the next message need not skip the spare ids.
SELECT CASE WHEN pg_try_advisory_xact_lock($1) THEN (
  SELECT setval('ids', greatest($2::bigint, 1), $2 > 0) FROM ids WHERE last_value = $3 AND is_called
) END
