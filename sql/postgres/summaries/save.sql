-- $1 to $9 are the summaries, with the versions that they replace. `stale` has a bit for each band whose floor is to be
-- looked for again. $10 and $11 are the stages that queues have left, and $12 and $13 those they have entered.
WITH new AS (
  SELECT * FROM unnest(
    $1::bigint[], $2::bigint[], $3::text[], $4::text[], $5::bigint[], $6::bigint[], $7::bytea[], $8::text[], $9::text[]
  ) AS new (queue, version, counts, floors, stale, paused_on, last_error, state, claims)
), replaced AS (
  DELETE FROM summaries WHERE ctid = ANY (ARRAY (
    SELECT (SELECT ctid FROM summaries WHERE queue = new.queue AND version = new.version) FROM new))
), left_stages AS (
  DELETE FROM stages WHERE ctid = ANY (ARRAY (
    SELECT (SELECT ctid FROM stages WHERE stage = gone.stage AND queue = gone.queue)
    FROM unnest($10::bigint[], $11::bigint[]) AS gone (stage, queue)))
), entered_stages AS (
  INSERT INTO stages SELECT * FROM unnest($12::bigint[], $13::bigint[]) ON CONFLICT DO NOTHING
)
INSERT INTO summaries
SELECT queue, version + 1, counts::bigint[],
  ARRAY (
    SELECT CASE WHEN stale >> (place::int - 1) & 1 = 0 THEN floor ELSE coalesce(
      (SELECT id FROM slots WHERE queue = new.queue AND band = place - 1 + {blockedalways} AND id >= floor ORDER BY id LIMIT 1),
      9223372036854775807) END
    FROM unnest(floors::bigint[]) WITH ORDINALITY AS bands (floor, place) ORDER BY place),
  paused_on, last_error, state, claims
FROM new
