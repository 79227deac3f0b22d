SELECT kind, attempt, started_at, at, exit_code, note, x'', x''
FROM history
WHERE message = ?1 AND kind = 'failed'
ORDER BY id DESC
LIMIT 1
