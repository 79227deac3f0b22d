-- The counts name the queues, so this takes one step into the index for each, however many messages wait.
SELECT c.queue,
  (SELECT min(due) FROM slots INDEXED BY slots_by_due WHERE queue = c.queue AND band = {scheduled}),
  paused_on IS NOT NULL,
  paced_until
FROM counts c
CROSS JOIN queues q ON q.id = c.queue
WHERE c.band = {scheduled}
