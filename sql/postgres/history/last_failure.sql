SELECT kind, attempt, started_at, at, exit_code, note, ''::bytea, ''::bytea, NULL::text
FROM history
WHERE message = $1 AND kind IN ('failed', 'cancelled')
ORDER BY id DESC
LIMIT 1
