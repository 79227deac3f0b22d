SELECT count(*) FROM messages m WHERE NOT EXISTS (SELECT FROM queues WHERE id = m.queue)
