WITH removed AS (DELETE FROM slots WHERE queue = $1 RETURNING id),
  attempts AS (DELETE FROM history WHERE message IN (SELECT id FROM removed)),
  contents AS (DELETE FROM messages WHERE id IN (SELECT id FROM removed)),
  -- IS TRUE has the ids hashed once, where a join would go through them for each edge.
  waits AS (DELETE FROM edges WHERE (dependent IN (SELECT id FROM removed)) IS TRUE),
  a AS (DELETE FROM counts WHERE band IN ({every_band}) AND queue = $1),
  b AS (DELETE FROM floors WHERE queue = $1),
  c AS (DELETE FROM lanes WHERE queue = $1),
  d AS (DELETE FROM lane_starts WHERE queue = $1),
  e AS (DELETE FROM claims WHERE queue = $1),
  f AS (DELETE FROM states WHERE queue = $1)
DELETE FROM queues WHERE id = $1
