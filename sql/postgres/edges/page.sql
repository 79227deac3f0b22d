-- The prerequisites are in $1 and $2, in order. $4 to $6 are the edge to go on after.
SELECT wanted.is_package, wanted.prerequisite, dependent
FROM unnest($1::boolean[], $2::bigint[]) AS wanted (is_package, prerequisite),
  LATERAL (
    SELECT dependent FROM edges
    WHERE open = $3 AND is_package = wanted.is_package AND prerequisite = wanted.prerequisite
      AND dependent > CASE WHEN (wanted.is_package, wanted.prerequisite) = ($4, $5) THEN $6 ELSE 0 END
    ORDER BY dependent LIMIT $7
  ) found
WHERE (wanted.is_package, wanted.prerequisite) >= ($4, $5)
LIMIT $7
