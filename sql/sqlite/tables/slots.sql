-- A new message's slot leaves most columns NULL, and a refusal is a failure without an attempt.
SELECT queue, band, id, priority, due, ifnull(attempts, 0), started_at, finished_at, exit_code, claim,
    iif(attempts, ifnull(failures, 0), 0), first_failure, crashes, ifnull(cancel, 0), rare,
    ifnull(attempts, 0) = 0 AND ifnull(failures, 0) > 0, (SELECT key FROM messages WHERE id = s.id)
FROM slots s
ORDER BY queue, band, id;

-- The last value is the key, which a file keeps only with the message.
INSERT INTO slots (queue, band, id, priority, due, attempts, started_at, finished_at, exit_code, claim,
    failures, first_failure, crashes, cancel, rare)
SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, ?9, ?10, iif(?16, 1, ?11), ?12, ?13, ?14, ?15 FROM (SELECT ?17)
