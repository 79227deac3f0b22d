-- The tables that a vacuum or the like is holding and that this role may lock, as JSON.
SELECT DISTINCT jsonb_build_object(
  'name', jsonb_build_object('schema', n.nspname, 'table', c.relname),
  'root', jsonb_build_object('schema', rn.nspname, 'table', root.relname),
  'is_ours', n.nspname = 'qlane_capture' OR EXISTS (
    SELECT FROM pg_trigger g JOIN pg_proc f ON f.oid = g.tgfoid JOIN pg_namespace fn ON fn.oid = f.pronamespace
    WHERE g.tgrelid = c.oid AND fn.nspname = 'qlane_capture'))
FROM pg_locks l
JOIN pg_class c ON c.oid = l.relation JOIN pg_namespace n ON n.oid = c.relnamespace
JOIN pg_class root ON root.oid = coalesce(pg_partition_root(c.oid), c.oid) JOIN pg_namespace rn ON rn.oid = root.relnamespace
WHERE l.mode = 'ShareUpdateExclusiveLock' AND l.granted AND c.relkind IN ('r', 'p')
  AND l.database = (SELECT oid FROM pg_database WHERE datname = current_database())
  AND has_table_privilege(c.oid, 'UPDATE, DELETE, TRUNCATE')
