-- A new message's slot leaves most columns NULL.
SELECT queue, band, id, priority, due, ifnull(attempts, 0), started_at, finished_at, exit_code, claim,
    ifnull(failures, 0), first_failure, crashes, ifnull(cancel, 0), rare, (SELECT key FROM messages WHERE id = s.id)
FROM slots s
ORDER BY queue, band, id;

-- The last value is the key, which a file keeps only with the message.
INSERT INTO slots (queue, band, id, priority, due, attempts, started_at, finished_at, exit_code, claim,
    failures, first_failure, crashes, cancel, rare)
SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, ?11, ?12, ?13, ?14, ?15 FROM (SELECT ?16)
