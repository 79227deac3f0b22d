-- What qlane has put in the database, and what this role may do about it, as JSON.
SELECT json_build_object(
  'role', current_user,
  'database', current_database(),
  'has_schema', n.oid IS NOT NULL,
  'may_create', coalesce(has_schema_privilege(n.oid, 'CREATE'), has_database_privilege(current_database(), 'CREATE')),
  'log', (
    SELECT json_build_object(
      'oid', l.oid::int8,
      'may_take', has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(l.oid, 'SELECT') AND has_table_privilege(l.oid, 'DELETE')
        AND (SELECT has_table_privilege(oid, 'SELECT') FROM pg_class WHERE relnamespace = n.oid AND relname = 'events_id_seq'))
    FROM pg_class l WHERE l.relnamespace = n.oid AND l.relname = 'events'),
  'functions', ARRAY(
    SELECT json_build_object(
      'name', f.proname,
      'body', f.prosrc,
      -- The table whose changes it hears of, if its trigger is on there and in every partition.
      'table', (
        SELECT max(g.tgrelid::int8) FILTER (WHERE g.tgparentid = 0) FROM pg_depend d JOIN pg_trigger g ON g.oid = d.objid
        WHERE d.classid = 'pg_trigger'::regclass AND d.refclassid = 'pg_proc'::regclass AND d.refobjid = f.oid
        HAVING bool_and(g.tgenabled IN ('O', 'A'))))
    FROM pg_depend d JOIN pg_proc f ON f.oid = d.objid
    WHERE d.classid = 'pg_proc'::regclass AND d.refclassid = 'pg_namespace'::regclass AND d.refobjid = n.oid))
FROM (SELECT) one LEFT JOIN pg_namespace n ON n.nspname = 'qlane_capture'
