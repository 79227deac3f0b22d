SELECT count(*) FROM queues
WHERE paused_on IS NOT NULL AND paused_on NOT IN (SELECT id FROM slots WHERE queue = queues.id AND band < {done});

UPDATE queues SET paused_on = NULL
WHERE paused_on NOT IN (SELECT id FROM slots WHERE queue = queues.id AND band < {done})
