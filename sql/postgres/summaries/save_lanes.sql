-- A lane without a head is removed. The version only has to be above those of the lane's dead rows.
WITH new AS (
  SELECT * FROM unnest(
    $1::bigint[], $2::text[], $3::bigint[], $4::bigint[], $5::bigint[], $6::bigint[]
  ) AS new (queue, key, head, size, followers, floor)
), replaced AS (
  DELETE FROM lanes WHERE ctid = ANY (ARRAY (
    SELECT (SELECT ctid FROM lanes WHERE queue = new.queue AND key = new.key COLLATE "C" ORDER BY version DESC LIMIT 1)
    FROM new))
  RETURNING 1
)
INSERT INTO lanes
SELECT *, (SELECT (extract(epoch FROM clock_timestamp()) * 1000000)::bigint FROM (SELECT count(*) FROM replaced) first)
FROM new
WHERE head IS NOT NULL
