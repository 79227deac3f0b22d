INSERT INTO claims SELECT * FROM unnest($1, $2, $3, $4, $5, $6)
ON CONFLICT (id) DO UPDATE SET expires = excluded.expires, cancels = excluded.cancels
