-- Each file in this folder counts one kind of flaw. Any further statements repair it.
SELECT count(*) FROM slots s WHERE NOT EXISTS (SELECT FROM messages WHERE id = s.id);

DELETE FROM slots s WHERE NOT EXISTS (SELECT FROM messages WHERE id = s.id)
