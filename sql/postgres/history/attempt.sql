SELECT kind, attempt, started_at, at, exit_code, note, CASE WHEN $3 THEN stderr ELSE '' END, data, layout
FROM history
WHERE message = $1 AND attempt = $2 AND kind != 'output'
LIMIT 1
