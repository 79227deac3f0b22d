SELECT c.queue, (SELECT due FROM slots WHERE queue = c.queue AND band = {scheduled} ORDER BY due, id LIMIT 1),
  paused_on IS NOT NULL, paced_until
FROM counts c
LEFT JOIN states USING (queue)
WHERE c.band = {scheduled} AND n <> 0
