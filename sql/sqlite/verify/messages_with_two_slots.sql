SELECT count(*) - count(DISTINCT id) FROM slots
