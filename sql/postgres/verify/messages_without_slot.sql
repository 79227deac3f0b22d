SELECT count(*) FROM messages m WHERE NOT EXISTS (SELECT FROM slots WHERE queue = m.queue AND id = m.id);

-- Nobody knows whether they have run, so a person must decide.
INSERT INTO slots (queue, band, id, key, priority)
SELECT queue, {deadletter}, id, key, {normal_priority} FROM messages m WHERE NOT EXISTS (SELECT FROM slots WHERE id = m.id)
