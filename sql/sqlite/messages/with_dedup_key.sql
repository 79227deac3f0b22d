SELECT {slot}, {header}, iif(?4, payload, x''), iif(?4, checksum, NULL)
FROM messages m
CROSS JOIN slots s ON s.queue = m.queue AND s.id = m.id AND band IN ({every_band})
WHERE m.queue = ?1 AND dedup = ?2
ORDER BY m.id DESC
LIMIT ?3
