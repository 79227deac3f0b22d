-- With no open edge at all, which is the usual case, the prerequisites are not looked up.
SELECT is_package, prerequisite
FROM unnest($1::boolean[], $2::bigint[]) AS wanted (is_package, prerequisite),
  LATERAL (
    SELECT FROM edges WHERE open AND is_package = wanted.is_package AND prerequisite = wanted.prerequisite LIMIT 1
  ) found
WHERE EXISTS (SELECT FROM edges WHERE open)
