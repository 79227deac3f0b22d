SELECT is_package, prerequisite, dependent
FROM edges
WHERE open = ?1 AND (is_package, prerequisite, dependent) > (?2, ?3, ?4)
ORDER BY is_package, prerequisite, dependent
LIMIT 1
