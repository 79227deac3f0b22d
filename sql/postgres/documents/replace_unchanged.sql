-- $3 is the body as this transaction read it, and $4 the new one. NULL stands for no document.
-- If another has changed it since, the transaction runs again.
WITH inserted AS (
  INSERT INTO documents SELECT $1::text, $2::text, $4::text WHERE $3::text IS NULL AND $4::text IS NOT NULL
  ON CONFLICT DO NOTHING RETURNING 1
), updated AS (
  UPDATE documents SET body = $4 WHERE kind = $1 AND index_key(name) = index_key($2) AND body = $3 AND $4 IS NOT NULL RETURNING 1
), deleted AS (
  DELETE FROM documents WHERE kind = $1 AND index_key(name) = index_key($2) AND body = $3 AND $4 IS NULL RETURNING 1
)
SELECT require(
  coalesce($3, $4) IS NULL OR EXISTS (TABLE inserted UNION ALL TABLE updated UNION ALL TABLE deleted),
  '40001', 'another write changed the document')
