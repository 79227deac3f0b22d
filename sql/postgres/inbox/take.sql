-- Ids commit out of order, so exactly the rows that were read are deleted.
WITH oldest AS (
  SELECT id, sum(size) OVER (ORDER BY id) - size AS bytes_before
  FROM (SELECT id, coalesce(octet_length(payload), 0) AS size FROM inbox ORDER BY id LIMIT $1) sized
), taken AS (
  DELETE FROM inbox WHERE id = ANY (ARRAY (SELECT id FROM oldest WHERE bytes_before < $2)) RETURNING *
)
SELECT * FROM taken ORDER BY id
