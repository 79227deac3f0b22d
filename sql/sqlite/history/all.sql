-- An edit has no attempt number, and its `data` is the old payload.
SELECT kind, attempt, started_at, at, exit_code, note, x'', iif(attempt IS NULL, data, x''), NULL
FROM history
WHERE message = ?1 AND kind NOT IN ('deferred', 'output')
ORDER BY id
