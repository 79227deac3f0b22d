-- The same limit as in with_contents.sql, for slots that have been read already.
SELECT id, {header}, CASE WHEN $2 > 0 THEN payload ELSE '' END
FROM (
  SELECT *, sum(octet_length(payload)) OVER (ORDER BY place) - octet_length(payload) AS bytes_before
  FROM unnest($1::bigint[]) WITH ORDINALITY AS wanted (id, place),
    LATERAL (SELECT {header}, payload FROM messages WHERE id = wanted.id LIMIT 1) m
) found
WHERE $2 = 0 OR bytes_before < $2
ORDER BY place
