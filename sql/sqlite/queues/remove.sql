-- The slots say which messages are the queue's, so they go after those.
DELETE FROM history WHERE message IN (SELECT id FROM slots WHERE queue = ?1);
DELETE FROM messages WHERE id IN (SELECT id FROM slots WHERE queue = ?1);
DELETE FROM edges WHERE dependent IN (SELECT id FROM slots WHERE queue = ?1);
DELETE FROM expiries WHERE message IN (SELECT id FROM slots WHERE queue = ?1);
DELETE FROM slots WHERE queue = ?1;
DELETE FROM lane_starts WHERE queue = ?1;
DELETE FROM counts WHERE queue = ?1;
DELETE FROM lanes WHERE queue = ?1;
DELETE FROM postings WHERE queue = ?1;
DELETE FROM claims WHERE queue = ?1;
DELETE FROM queues WHERE id = ?1
