SELECT count(DISTINCT message) FROM history h WHERE NOT EXISTS (SELECT FROM messages WHERE id = h.message);

DELETE FROM history h WHERE NOT EXISTS (SELECT FROM messages WHERE id = h.message)
