-- What save.sql comes to for one queue that stays in its stages, when no floor needs raising.
UPDATE summaries SET version = version + 1, counts = $3, floors = $4, paused_on = $5, last_error = $6, state = $7, claims = $8
WHERE queue = $1 AND version = $2
