-- Naming every band lets the search use the primary key of `slots`.
SELECT {slot}, {header}, iif(?2, payload, x''), iif(?2, checksum, NULL)
FROM messages m
CROSS JOIN slots s ON s.queue = m.queue AND s.id = m.id AND band IN ({every_band})
WHERE m.id = ?1
