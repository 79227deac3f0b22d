SELECT count(*) FROM messages WHERE id > (SELECT CASE WHEN is_called THEN last_value ELSE last_value - 1 END FROM ids);

SELECT setval('ids', max(id)) FROM messages
