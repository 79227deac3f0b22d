-- It runs outside any transaction, and so with no search path. `{schema}` is filled in.
SELECT uid, (SELECT body FROM {schema}.documents WHERE kind = $1 AND name = $2),
  has_table_privilege($3::text || '.slots', 'UPDATE') AND NOT current_setting('transaction_read_only')::boolean, format
FROM {schema}.store
