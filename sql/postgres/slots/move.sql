-- $1 to $3 find each slot, and the rest replace it. A slot is found first and changed by its place on disk,
-- so that no plan can scan the queue.
WITH moved AS (
  UPDATE slots SET band = new.band, priority = new.priority, due = new.due, attempts = new.attempts,
    started_at = new.started_at, finished_at = new.finished_at, exit_code = new.exit_code, claim = new.claim,
    failures = new.failures, first_failure = new.first_failure, crashes = new.crashes, cancel = new.cancel,
    rare = new.rare
  FROM unnest(
    $1::bigint[], $2::bigint[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[], $7::bigint[],
    $8::bigint[], $9::bigint[], $10::bigint[], $11::bigint[], $12::bigint[], $13::bigint[], $14::bigint[],
    $15::boolean[], $16::text[]
  ) AS new (
      queue, old_band, id, band, priority, due, attempts, started_at, finished_at, exit_code, claim, failures,
      first_failure, crashes, cancel, rare),
    LATERAL (SELECT ctid FROM slots WHERE queue = new.queue AND band = new.old_band AND id = new.id LIMIT 1) found
  WHERE slots.ctid = found.ctid
  RETURNING 1
)
SELECT require(count(*) = cardinality($1), 'XX001', 'a message is not where it should be') FROM moved
