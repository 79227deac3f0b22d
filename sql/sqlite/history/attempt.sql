SELECT kind, attempt, started_at, at, exit_code, note, iif(?3, stderr, x''), data, layout
FROM history
WHERE message = ?1 AND attempt = ?2 AND kind != 'output'
LIMIT 1
