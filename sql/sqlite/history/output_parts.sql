SELECT kind, attempt, started_at, at, exit_code, note, stderr, data, layout
FROM history
WHERE message = ?1 AND attempt = ?2 AND kind = 'output'
ORDER BY id
