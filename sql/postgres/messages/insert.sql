WITH new AS (
  SELECT * FROM unnest(
    $1::bigint[], $2::bigint[], $3::text[], $4::text[], $5::bigint[], $6::bigint[], $7::bigint[],
    $8::text[], $9::text[], $10::bytea[], $11::bigint[], $12::bigint[], $13::bigint[], $14::bigint[],
    $15::text[], $16::bigint[]
  ) AS new (
    id, queue, key, type, enqueued_at, package, "row", dedup, extra, payload, band, priority, due, attempts, rare,
    checksum)
), contents AS (
  INSERT INTO messages (id, queue, {header}, payload) SELECT id, queue, {header}, payload FROM new
)
INSERT INTO slots (queue, band, id, key, priority, due, attempts, rare)
SELECT queue, band, id, key, priority, due, attempts, rare FROM new
