-- The fewest roles whose rights cover all who may read every row of some tables, as JSON. The placeholder is their oids.
WITH able AS (
  SELECT r.* FROM (
    SELECT oid, rolname, rolbypassrls FROM pg_roles WHERE NOT rolsuper AND (rolname !~ '^pg_' OR rolname = 'pg_read_all_data')
    UNION ALL SELECT 0, 'public', false) r
  WHERE NOT EXISTS (
    SELECT FROM pg_class c
    WHERE c.oid = ANY ('{{tables}}'::oid[]) AND NOT (
      has_table_privilege(r.rolname, c.oid, 'SELECT') AND has_schema_privilege(r.rolname, c.relnamespace, 'USAGE')
      AND CASE
        WHEN NOT c.relrowsecurity THEN true
        WHEN r.oid = 0 THEN false
        WHEN NOT c.relforcerowsecurity AND pg_has_role(r.oid, c.relowner, 'USAGE') THEN true
        -- A member would inherit the right to read the log, and not the right to pass row-level security.
        ELSE r.rolbypassrls AND NOT EXISTS (
          SELECT FROM pg_roles member WHERE NOT member.rolsuper AND NOT member.rolbypassrls AND pg_has_role(member.oid, r.oid, 'USAGE'))
      END))
)
SELECT to_json(rolname) FROM able r
WHERE rolname <> 'pg_read_all_data' AND NOT EXISTS (
  SELECT FROM able wider
  WHERE wider.oid <> r.oid AND CASE WHEN wider.oid = 0 THEN true WHEN r.oid = 0 THEN false ELSE pg_has_role(r.oid, wider.oid, 'USAGE') END)
