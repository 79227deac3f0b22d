-- What must be known before the schema $1 can be used or created.
SELECT current_setting('server_version_num')::bigint, current_setting('server_encoding'),
  ARRAY (
    SELECT relname::text FROM pg_depend d JOIN pg_class c ON c.oid = d.objid
    WHERE refclassid = 'pg_namespace'::regclass AND refobjid = to_regnamespace(quote_ident($1))
      AND classid = 'pg_class'::regclass
  ),
  coalesce(has_schema_privilege(to_regnamespace(quote_ident($1)), 'USAGE'), true)
