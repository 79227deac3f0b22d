INSERT INTO counts (band, queue, n) VALUES (?1, ?2, ?3)
ON CONFLICT DO UPDATE SET n = n + ?3
