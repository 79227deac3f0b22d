-- Naming every band lets the search use the primary key, which starts with the band.
SELECT queue, band, n FROM counts WHERE band IN ({every_band}) AND queue = $1 AND n <> 0
