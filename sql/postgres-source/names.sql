-- The application's tables and views, as JSON.
SELECT json_build_object('schema', n.nspname, 'table', c.relname)
FROM pg_class c JOIN pg_namespace n ON n.oid = c.relnamespace
WHERE c.relkind IN ('r', 'p', 'v', 'm', 'f') AND n.nspname !~ '^pg_' AND n.nspname NOT IN ('information_schema', 'qlane_capture')
ORDER BY n.nspname, c.relname
