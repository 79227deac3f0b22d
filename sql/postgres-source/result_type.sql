-- The type of a value, and of its elements if it is an array, as JSON. A domain counts as the type that it is based on.
WITH RECURSIVE chain (is_element, oid) AS (
  SELECT false, pg_typeof({value})::oid
  UNION ALL
  SELECT is_element OR typbasetype = 0, CASE WHEN typbasetype = 0 THEN typelem ELSE typbasetype END
  FROM chain JOIN pg_type USING (oid) WHERE typbasetype <> 0 OR (typcategory = 'A' AND NOT is_element))
SELECT json_build_object(
  'name', coalesce(max(typname::text) FILTER (WHERE NOT is_element), 'text'),
  'element', max(typname::text) FILTER (WHERE is_element))
FROM chain JOIN pg_type USING (oid) WHERE typbasetype = 0
