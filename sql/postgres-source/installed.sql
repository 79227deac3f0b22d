-- What qlane has put in the database, and what this role may do about it, as JSON.
WITH functions AS (
  SELECT f.* FROM pg_depend d JOIN pg_proc f ON f.oid = d.objid
  WHERE d.classid = 'pg_proc'::regclass AND d.refclassid = 'pg_namespace'::regclass
    AND d.refobjid = (SELECT oid FROM pg_namespace WHERE nspname = 'qlane_capture') AND f.proname LIKE 'qlane\_%'
), triggers AS (
  SELECT g.* FROM functions f JOIN pg_depend d ON d.refobjid = f.oid JOIN pg_trigger g ON g.oid = d.objid
  WHERE d.classid = 'pg_trigger'::regclass AND d.refclassid = 'pg_proc'::regclass
)
SELECT json_build_object(
  'role', current_user,
  'database', current_database(),
  'has_schema', n.oid IS NOT NULL,
  'owns_schema', coalesce(pg_has_role(n.nspowner, 'USAGE'), false),
  'comment', obj_description(n.oid, 'pg_namespace'),
  'may_create', coalesce(has_schema_privilege(n.oid, 'CREATE'), has_database_privilege(current_database(), 'CREATE')),
  'log', (
    SELECT json_build_object(
      'oid', l.oid::int8,
      'is_owned', pg_has_role(l.relowner, 'USAGE') AND pg_has_role(n.nspowner, 'USAGE'),
      'may_take', has_schema_privilege(n.oid, 'USAGE') AND has_table_privilege(l.oid, 'DELETE') AND (
        SELECT bool_and(has_table_privilege(oid, 'SELECT') AND (relname <> 'uptime' OR has_table_privilege(oid, 'INSERT')))
        FROM pg_class WHERE relnamespace = n.oid AND relkind IN ('r', 'S')),
      -- Whether it is as it was made, and every trigger may write to it.
      'is_intact', l.relpersistence = 'u' AND l.relchecks = 0 AND NOT l.relrowsecurity
        AND NOT EXISTS (SELECT FROM pg_index WHERE indrelid = l.oid AND indisunique)
        AND ARRAY(SELECT attname::text FROM pg_attribute WHERE attrelid = l.oid AND attnum > 0 AND NOT attisdropped ORDER BY attnum)
          = '{id,at,object,tbl,child,key}'
        AND (SELECT count(*) FROM pg_class WHERE relnamespace = n.oid AND relname IN ('uptime', 'losses')) = 2
        AND NOT EXISTS (
          SELECT FROM functions WHERE NOT (has_schema_privilege(proowner, n.oid, 'USAGE') AND has_table_privilege(proowner, l.oid, 'INSERT'))),
      -- The roles that may read it for no other reason than to dump it.
      'readers', ARRAY(
        SELECT CASE grantee WHEN 0 THEN 'public' ELSE pg_get_userbyid(grantee) END FROM aclexplode(l.relacl)
        WHERE grantee NOT IN (l.relowner, n.nspowner) GROUP BY grantee
        HAVING bool_or(privilege_type = 'SELECT') AND NOT bool_or(privilege_type = 'DELETE')),
      'takers', ARRAY(
        SELECT pg_get_userbyid(grantee) FROM aclexplode(l.relacl) WHERE privilege_type = 'DELETE' AND grantee <> 0
        UNION SELECT pg_get_userbyid(n.nspowner)))
    FROM pg_class l WHERE l.relnamespace = n.oid AND l.relname = 'events'),
  'tables', ARRAY(SELECT DISTINCT tgrelid::int8 FROM triggers WHERE tgparentid = 0),
  'functions', ARRAY(
    SELECT json_build_object(
      'name', f.proname,
      'body', f.prosrc,
      -- The table whose changes it hears of, if its trigger is on there and in every partition.
      'table', (
        SELECT max(tgrelid::int8) FILTER (WHERE tgparentid = 0) FROM triggers WHERE tgfoid = f.oid
        HAVING bool_and(tgenabled IN ('O', 'A'))),
      'hears_replicas', (SELECT coalesce(bool_and(tgenabled = 'A'), false) FROM triggers WHERE tgfoid = f.oid))
    FROM functions f))
FROM (SELECT) one LEFT JOIN pg_namespace n ON n.nspname = 'qlane_capture'
