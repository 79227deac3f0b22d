WITH removed AS (
  DELETE FROM slots
  USING unnest($1::bigint[], $2::bigint[], $3::bigint[]) AS old (queue, band, id),
    LATERAL (SELECT ctid FROM slots WHERE queue = old.queue AND band = old.band AND id = old.id LIMIT 1) found
  WHERE slots.ctid = found.ctid
  RETURNING 1
), contents AS (
  DELETE FROM messages WHERE id = ANY ($3)
), attempts AS (
  DELETE FROM history WHERE message = ANY ($3)
)
SELECT require(count(*) = cardinality($1), 'XX001', 'a message is not where it should be') FROM removed
