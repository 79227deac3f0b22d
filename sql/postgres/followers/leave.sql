DELETE FROM followers WHERE (follower, message, attempt, is_stderr) = ($1, $2, $3, $4)
