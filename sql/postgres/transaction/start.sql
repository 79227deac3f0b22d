-- The clock is read after the locks were taken, however long that took.
SELECT floor(extract(epoch FROM clock_timestamp()) * 1000)::bigint, uid, generation, shut_down,
  (SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM ids), format
FROM store
