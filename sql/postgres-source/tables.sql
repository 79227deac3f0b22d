-- What the catalog says of some tables, as JSON. It takes no lock on them. The placeholder is a list of (schema, table).
SELECT json_build_object(
  'name', json_build_object('schema', n.nspname, 'table', c.relname),
  'oid', c.oid::int8,
  'form', CASE
    WHEN c.relkind NOT IN ('r', 'p') THEN 'view'
    WHEN EXISTS (SELECT FROM pg_class WHERE oid = ANY (family.members) AND relkind = 'f') THEN 'foreign'
    WHEN c.relkind = 'r' AND cardinality(family.members) > 1 THEN 'inherited'
    ELSE 'table' END,
  'is_unlogged', EXISTS (SELECT FROM pg_class WHERE oid = ANY (family.members) AND relpersistence = 'u'),
  'is_replicated', EXISTS (SELECT FROM pg_subscription_rel WHERE srrelid = ANY (family.members)),
  'role', current_user,
  'is_owned', pg_has_role(c.relowner, 'USAGE'),
  'may_use_schema', has_schema_privilege(n.oid, 'USAGE'),
  'has_hidden_rows', row_security_active(c.oid),
  'lacking_trigger_right', ARRAY(
    SELECT json_build_object('schema', pn.nspname, 'table', p.relname)
    FROM pg_class p JOIN pg_namespace pn ON pn.oid = p.relnamespace
    WHERE p.oid = ANY (family.members) AND NOT has_table_privilege(p.oid, 'TRIGGER') ORDER BY p.oid),
  'columns', ARRAY(
    SELECT json_build_object(
      'name', a.attname,
      'type_name', base.typname,
      'element', element.typname,
      'type_sql', format_type(a.atttypid, a.atttypmod) || CASE WHEN a.attcollation IN (0, 100) THEN '' ELSE ' COLLATE ' || a.attcollation::regcollation END,
      'is_virtual', a.attgenerated = 'v',
      'category', CASE base.typcategory WHEN 'A' THEN 'array' WHEN 'N' THEN 'number' WHEN 'S' THEN 'string' WHEN 'E' THEN 'enum' ELSE 'other' END,
      'definition', concat_ws(' ', a.atttypmod, (SELECT string_agg(enumlabel, ',' ORDER BY enumsortorder) FROM pg_enum WHERE enumtypid = base.oid)),
      'may_select', coalesce(has_column_privilege(c.oid, a.attnum, 'SELECT'), true))
    FROM pg_attribute a, LATERAL (
      -- A domain counts as the type that it is based on.
      WITH RECURSIVE chain AS (
        SELECT oid, typname, typcategory, typbasetype, typelem FROM pg_type WHERE oid = a.atttypid
        UNION ALL
        SELECT t.oid, t.typname, t.typcategory, t.typbasetype, t.typelem FROM chain JOIN pg_type t ON t.oid = chain.typbasetype)
      SELECT * FROM chain WHERE typbasetype = 0) base
    LEFT JOIN LATERAL (
      WITH RECURSIVE chain AS (
        SELECT typname, typbasetype FROM pg_type WHERE oid = base.typelem AND base.typcategory = 'A'
        UNION ALL
        SELECT t.typname, t.typbasetype FROM chain JOIN pg_type t ON t.oid = chain.typbasetype)
      SELECT typname FROM chain WHERE typbasetype = 0) element ON true
    WHERE a.attrelid = c.oid AND a.attnum > 0 AND NOT a.attisdropped ORDER BY a.attnum),
  'key', ARRAY(
    SELECT attname FROM pg_constraint k JOIN pg_attribute ON attrelid = c.oid AND attnum = ANY (k.conkey)
    WHERE k.conrelid = c.oid AND k.contype = 'p' ORDER BY array_position(k.conkey, attnum)),
  'indexed', ARRAY(
    SELECT attname FROM pg_index i JOIN pg_attribute ON attrelid = c.oid AND attnum = i.indkey[0]
    WHERE i.indrelid = c.oid AND i.indisvalid AND i.indpred IS NULL),
  'foreign_keys', ARRAY(
    SELECT json_build_object(
      'target', json_build_object('schema', tn.nspname, 'table', t.relname),
      -- Only PostgreSQL 18 and later have this column.
      'has_period', coalesce((to_jsonb(k)->'conperiod')::bool, false),
      'columns', ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = c.oid AND attnum = ANY (k.conkey) ORDER BY array_position(k.conkey, attnum)),
      'referred', ARRAY(SELECT attname FROM pg_attribute WHERE attrelid = t.oid AND attnum = ANY (k.confkey) ORDER BY array_position(k.confkey, attnum)))
    FROM pg_constraint k JOIN pg_class t ON t.oid = k.confrelid JOIN pg_namespace tn ON tn.oid = t.relnamespace
    -- A key to a partitioned table has a copy for each partition.
    WHERE k.conrelid = c.oid AND k.contype = 'f' AND (k.conparentid = 0 OR NOT t.relispartition) ORDER BY k.oid),
  -- TRUNCATE gives a table a new file. A trigger that has been switched off and on again was last changed by another
  -- transaction than its function was.
  'storage', concat_ws(' ',
    (SELECT string_agg(concat(oid, ':', relfilenode), ',' ORDER BY oid) FROM pg_class WHERE oid = ANY (family.members)),
    (SELECT string_agg(g.xmin::text, ',' ORDER BY g.oid)
     FROM pg_trigger g JOIN pg_proc f ON f.oid = g.tgfoid
     WHERE g.tgrelid = ANY (family.members) AND f.pronamespace = to_regnamespace('qlane_capture') AND NOT g.xmin = f.xmin)))
FROM (VALUES {names}) wanted (schema, name)
JOIN pg_namespace n ON n.nspname = wanted.schema::name
JOIN pg_class c ON c.relnamespace = n.oid AND c.relname = wanted.name::name AND c.relkind IN ('r', 'p', 'v', 'm', 'f'),
LATERAL (
  -- The table with its partitions, at any depth.
  WITH RECURSIVE tree (oid) AS (SELECT c.oid UNION ALL SELECT inhrelid FROM tree JOIN pg_inherits ON inhparent = tree.oid)
  SELECT array_agg(oid) FROM tree) family (members)
WHERE n.nspname !~ '^pg_' AND n.nspname NOT IN ('information_schema', 'qlane_capture')
  -- The rights of a table that has just been dropped are null.
  AND has_table_privilege(c.oid, 'SELECT') IS NOT NULL
