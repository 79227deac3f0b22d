SELECT count(*) FROM messages WHERE queue NOT IN (SELECT id FROM queues)
