SELECT count(*) FROM messages WHERE id > (SELECT last_id FROM file);

UPDATE file SET last_id = (SELECT max(id) FROM messages)
