SELECT id, {header}, iif(?3, payload, x'')
FROM messages
WHERE id BETWEEN ?1 AND ?2
ORDER BY id
