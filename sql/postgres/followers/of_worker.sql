SELECT follower, message, attempt, is_stderr, length(unread)::bigint FROM followers WHERE worker = $1 AND NOT has_ended
