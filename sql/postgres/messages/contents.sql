-- The messages with ids from each of $1 to the same place in $2, up to the same limit as in with_contents.sql.
-- The rows come in the order of the runs, as no plan but a nested loop can join these. The reader checks each id.
SELECT id, {header}, CASE WHEN $3 > 0 THEN payload ELSE '' END
FROM (
  SELECT m.*, sum(octet_length(payload)) OVER (ROWS UNBOUNDED PRECEDING) - octet_length(payload) AS bytes_before
  FROM unnest($1::bigint[], $2::bigint[]) AS run (first, last),
    LATERAL (SELECT id, {header}, payload FROM messages WHERE id BETWEEN run.first AND run.last ORDER BY id OFFSET 0) m
) found
WHERE $3 = 0 OR bytes_before < $3
