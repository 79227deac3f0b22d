SELECT count(DISTINCT dependent) FROM edges
WHERE dependent NOT IN (SELECT id FROM messages) OR (open AND dependent IN (SELECT id FROM slots WHERE band >= {done}));

DELETE FROM edges
WHERE dependent NOT IN (SELECT id FROM messages) OR (open AND dependent IN (SELECT id FROM slots WHERE band >= {done}))
