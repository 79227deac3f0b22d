-- Every part sees the messages as they were. Each edge and expiry looks up its own, so that no plan joins all to all.
WITH removed AS (DELETE FROM slots WHERE queue = $1 RETURNING id),
  attempts AS (DELETE FROM history WHERE message = ANY (ARRAY (TABLE removed))),
  contents AS (DELETE FROM messages WHERE id = ANY (ARRAY (TABLE removed))),
  waits AS (DELETE FROM edges WHERE (SELECT queue FROM messages WHERE id = dependent) = $1),
  times AS (DELETE FROM expiries WHERE (SELECT queue FROM messages WHERE id = message) = $1),
  a AS (DELETE FROM summaries WHERE queue = $1),
  b AS (DELETE FROM stages WHERE stage = ANY ($2::bigint[]) AND queue = $1),
  c AS (DELETE FROM lanes WHERE queue = $1),
  d AS (DELETE FROM lane_starts WHERE queue = $1)
DELETE FROM queues WHERE id = $1
