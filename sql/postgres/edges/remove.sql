DELETE FROM edges
USING unnest($1::boolean[], $2::bigint[], $3::bigint[]) AS old (is_package, prerequisite, dependent),
  LATERAL (
    SELECT ctid FROM edges
    WHERE open IN (false, true) AND is_package = old.is_package AND prerequisite = old.prerequisite
      AND dependent = old.dependent
    LIMIT 2
  ) found
WHERE edges.ctid = found.ctid
