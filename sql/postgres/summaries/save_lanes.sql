INSERT INTO lanes SELECT * FROM unnest($1, $2, $3, $4, $5, $6)
ON CONFLICT (queue, key) DO UPDATE
SET head = excluded.head, size = excluded.size, followers = excluded.followers, floor = excluded.floor
