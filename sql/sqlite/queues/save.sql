INSERT INTO queues (id, name, definition, stopped, last_failed, trouble, processed)
VALUES (?1, ?2, ?3, ?4, 0, 0, 0)
ON CONFLICT (id) DO UPDATE SET definition = ?3, stopped = ?4
