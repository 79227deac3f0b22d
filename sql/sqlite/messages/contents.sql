SELECT id, {header}, iif(?3, payload, x''), iif(?3, checksum, NULL)
FROM messages
WHERE id BETWEEN ?1 AND ?2
ORDER BY id
