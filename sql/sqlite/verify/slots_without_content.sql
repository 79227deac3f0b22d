-- Each file in this folder counts one kind of flaw. Any further statements repair it.
SELECT count(*) FROM slots WHERE id NOT IN (SELECT id FROM messages);

DELETE FROM slots WHERE id NOT IN (SELECT id FROM messages)
