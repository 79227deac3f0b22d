-- Gives a row if a table that this transaction has read was truncated, rewritten or replaced after its snapshot was
-- taken. Such a table looks empty to it.
SELECT 1
FROM pg_locks held LEFT JOIN pg_class seen ON seen.oid = held.relation
WHERE held.pid = pg_backend_pid() AND held.locktype = 'relation'
  AND (seen.oid IS NULL OR (seen.relkind IN ('r', 'm') AND seen.relfilenode NOT IN (0, pg_relation_filenode(seen.oid))))
LIMIT 1
