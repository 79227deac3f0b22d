-- A claim from format 1 has no thread.
SELECT id, queue, worker, expires, cancels, thread FROM claims ORDER BY id;

INSERT INTO claims (id, queue, worker, expires, cancels, thread) VALUES (?, ?, ?, ?, ?, ?)
