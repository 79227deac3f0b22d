-- How far the log has got, as JSON. A crash empties `uptime` together with the log, which counts as a loss.
SELECT json_build_object(
  'last', (SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM qlane_capture.events_id_seq),
  'losses', (SELECT CASE WHEN is_called THEN last_value ELSE 0 END FROM qlane_capture.losses) + has_crashed::int,
  'has_crashed', has_crashed,
  'oldest_running', pg_snapshot_xmin(pg_current_snapshot())::text::int8)
FROM (SELECT NOT EXISTS (SELECT FROM qlane_capture.uptime)) crash (has_crashed)
