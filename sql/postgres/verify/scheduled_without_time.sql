SELECT count(*) FROM slots WHERE band = {scheduled} AND due IS NULL;

UPDATE slots SET due = 0 WHERE band = {scheduled} AND due IS NULL
