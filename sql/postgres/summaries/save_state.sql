INSERT INTO states VALUES ($1, $2, $3, $4, $5)
ON CONFLICT (queue) DO UPDATE SET paused_on = $2, paced_until = $3, last_error = $4, body = $5
