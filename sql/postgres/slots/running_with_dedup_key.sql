-- Few messages run at once, while very many finished ones may have the key.
SELECT {slot}, id AS place
FROM slots s
WHERE queue = $1 AND band = {running} AND id >= $3
  AND (SELECT dedup FROM messages m WHERE m.id = s.id) = $2
