SELECT count(*) FROM messages WHERE (queue, id) NOT IN (SELECT queue, id FROM slots);

-- Nobody knows whether they have run, so a person must decide.
INSERT INTO slots (queue, band, id, priority, attempts)
SELECT queue, {deadletter}, id, {normal_priority}, 0 FROM messages WHERE id NOT IN (SELECT id FROM slots)
