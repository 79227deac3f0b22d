SELECT count(DISTINCT message) FROM history WHERE message NOT IN (SELECT id FROM messages);

DELETE FROM history WHERE message NOT IN (SELECT id FROM messages)
