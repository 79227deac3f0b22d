SELECT uid, (SELECT body FROM documents WHERE kind = $1 AND name = $2),
  has_table_privilege('slots', 'UPDATE') AND NOT pg_is_in_recovery(), format
FROM store
