-- Completes a query for slots that has a column `place` to order them by. The answer ends with the message whose
-- payload brings the total to the number of bytes in the last parameter. With 0, the payloads are left out.
SELECT {slot}, {header}, CASE WHEN {bytes} > 0 THEN payload ELSE '' END
FROM (
  SELECT s.*, m.*, sum(octet_length(payload)) OVER (ORDER BY place) - octet_length(payload) AS bytes_before
  FROM ({slots}) s, LATERAL (SELECT {header}, payload FROM messages WHERE id = s.id LIMIT 1) m
) s
WHERE {bytes} = 0 OR bytes_before < {bytes}
ORDER BY place
