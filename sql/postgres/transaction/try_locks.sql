SELECT {summary} FROM try_locks($1, $2) s
