WITH new AS (
  SELECT * FROM unnest($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14, $15) AS new (
    id, queue, key, type, enqueued_at, package, "row", dedup, extra, payload, band, priority, due, attempts, rare)
), contents AS (
  INSERT INTO messages SELECT id, queue, {header}, payload FROM new
)
INSERT INTO slots (queue, band, id, key, priority, due, attempts, rare)
SELECT queue, band, id, key, priority, due, attempts, rare FROM new
