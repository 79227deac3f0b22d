-- Asks the worker that runs message $2 for its output, and says whether the copying has begun.
WITH forgotten AS (
  DELETE FROM followers WHERE asked_at < now() - interval '10 minutes' AND follower <> $1
)
INSERT INTO followers (follower, message, run, is_whole, worker)
SELECT $1, $2, $3, $4, claims.worker
FROM claims JOIN slots ON slots.queue = claims.queue AND slots.band = $5 AND slots.id = $2 AND slots.claim = claims.id
WHERE claims.worker IS NOT NULL
ON CONFLICT (follower, message, run, is_whole) DO UPDATE SET asked_at = now()
RETURNING is_open
