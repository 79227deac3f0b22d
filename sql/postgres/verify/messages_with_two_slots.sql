SELECT count(id) - count(DISTINCT id) FROM slots
