-- Few messages run at once, while very many finished ones may have the key.
SELECT {slot}, {header}, iif(?3, payload, x''), iif(?3, checksum, NULL)
FROM slots s
CROSS JOIN messages m ON m.id = s.id
WHERE s.queue = ?1 AND band = {running} AND dedup = ?2
