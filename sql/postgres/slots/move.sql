-- $1 to $4 find runs of slots with adjacent ids, the next thirteen replace them, and $18 is the number of slots.
-- They are found first and deleted by their places on disk, so that no plan can scan the queue. An UPDATE is slower.
WITH new AS MATERIALIZED (
  SELECT *
  FROM (
    SELECT unnest($1::bigint[]), unnest($2::bigint[]), unnest($3::bigint[]), unnest($4::bigint[]), unnest($5::bigint[]),
      unnest($6::bigint[]), unnest($7::bigint[]), unnest($8::bigint[]), unnest($9::bigint[]), unnest($10::bigint[]),
      unnest($11::bigint[]), unnest($12::bigint[]), unnest($13::bigint[]), unnest($14::bigint[]), unnest($15::bigint[]),
      unnest($16::boolean[]), unnest($17::text[])
  ) AS run (
      queue, old_band, first, last, band, priority, due, attempts, started_at, finished_at, exit_code, claim, failures,
      first_failure, crashes, cancel, rare),
    LATERAL (
      SELECT ctid AS place, id, key FROM slots
      WHERE queue = run.queue AND band = run.old_band AND id BETWEEN run.first AND run.last OFFSET 0
    ) found
), old AS (
  DELETE FROM slots WHERE ctid = ANY (ARRAY (SELECT place FROM new)) RETURNING 1
)
INSERT INTO slots (
  queue, band, id, key, priority, due, attempts, started_at, finished_at, exit_code, claim, failures, first_failure,
  crashes, cancel, rare)
SELECT queue, band, id, key, priority, due, attempts, started_at, finished_at, exit_code, claim, failures, first_failure,
  crashes, cancel, rare
FROM new
WHERE (
  SELECT count(*) = $18 OR require(false, 'XX001', 'a message is not where it should be') IS NULL FROM old)
