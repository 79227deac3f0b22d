-- Those of some names whose functions may read more than their arguments. Most of the server's own stable functions
-- read only settings, which are the same in each of qlane's transactions. A name that the server has goes by those.
SELECT to_json(proname)
FROM pg_proc, LATERAL (SELECT pronamespace = 'pg_catalog'::regnamespace) own (is_built_in)
WHERE proname = ANY (ARRAY[{names}]::name[])
GROUP BY proname
HAVING CASE WHEN bool_or(is_built_in)
  THEN bool_and(provolatile = 'v') FILTER (WHERE is_built_in)
    OR (proname ~ '^(has_|txid_|current_|to_reg|pg_(?!typeof))|_to_xml|_description$' AND bool_or(provolatile <> 'i'))
  ELSE bool_or(provolatile <> 'i') END
