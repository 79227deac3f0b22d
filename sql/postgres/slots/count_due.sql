SELECT count(*) FROM slots WHERE queue = $1 AND band = {scheduled} AND due <= $2
