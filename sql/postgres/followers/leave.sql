DELETE FROM followers WHERE (follower, message, run, is_whole) = ($1, $2, $3, $4)
