-- Each right that a writer needs and this role lacks, with the tables and sequences of the schema $1 that it is for.
SELECT needed, string_agg(relname, ', ' ORDER BY relname)
FROM pg_class, unnest('{INSERT,UPDATE,DELETE}'::text[]) needed
WHERE relnamespace = to_regnamespace(quote_ident($1))
    AND (relkind = 'r' OR (relname = 'ids' AND needed = 'UPDATE'))
    AND NOT has_table_privilege(oid, needed)
GROUP BY needed
ORDER BY needed
