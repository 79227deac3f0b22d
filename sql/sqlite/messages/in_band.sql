-- What a claim reads. CROSS JOIN keeps SQLite walking along the band.
SELECT {slot}, {header}, iif(?5, payload, x''), iif(?5, checksum, NULL)
FROM slots s
CROSS JOIN messages m ON m.id = s.id
WHERE s.queue = ?1 AND band = ?2 AND s.id > ?3
ORDER BY s.id
LIMIT ?4
