SELECT key, m.id
FROM slots s
CROSS JOIN messages m ON m.id = s.id
WHERE s.queue = ?1 AND key IS NOT NULL
