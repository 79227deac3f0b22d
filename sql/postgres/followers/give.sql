UPDATE followers SET is_open = true, unread = unread || $5, has_ended = $6
WHERE (follower, message, run, is_whole) = ($1, $2, $3, $4)
