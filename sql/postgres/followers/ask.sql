-- Asks the worker that runs message $2 for its output, and says whether the copying has begun.
WITH forgotten AS (
  DELETE FROM followers WHERE asked_at < now() - interval '10 minutes' AND follower <> $1
)
INSERT INTO followers (follower, message, run, is_whole, worker)
SELECT $1, $2, $3, $4, claims.worker
FROM messages m,
  LATERAL (SELECT claim FROM slots WHERE queue = m.queue AND band = $5 AND id = m.id LIMIT 1) slot,
  LATERAL (SELECT claims FROM summaries WHERE queue = m.queue ORDER BY version DESC LIMIT 1) summary,
  json_to_recordset(summary.claims::json) AS claims (id bigint, worker bigint)
WHERE m.id = $2 AND claims.id = slot.claim AND claims.worker IS NOT NULL
ON CONFLICT (follower, message, run, is_whole) DO UPDATE SET asked_at = now()
RETURNING is_open
