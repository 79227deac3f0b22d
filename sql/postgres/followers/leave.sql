DELETE FROM followers WHERE (follower, message, attempt, is_whole) = ($1, $2, $3, $4)
