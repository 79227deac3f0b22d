SELECT queue, key, head, size, ahead, floor FROM lanes ORDER BY queue, key;

INSERT INTO lanes (queue, key, head, size, ahead, floor) VALUES (?, ?, ?, ?, ?, ?)
