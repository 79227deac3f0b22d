SELECT count(DISTINCT dependent) FROM edges e
WHERE NOT EXISTS (SELECT FROM slots WHERE id = e.dependent AND (band < {done} OR NOT e.open));

DELETE FROM edges e WHERE NOT EXISTS (SELECT FROM slots WHERE id = e.dependent AND (band < {done} OR NOT e.open))
