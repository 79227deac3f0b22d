-- The source that format-1.sql captures, with its triggers and an event that waits.
CREATE TABLE orders (id INTEGER PRIMARY KEY, status TEXT);
INSERT INTO orders VALUES (1, 'paid');
CREATE TABLE lines (id INTEGER PRIMARY KEY, order_id REFERENCES orders, qty);
INSERT INTO lines VALUES (1, 1, 2);
CREATE TABLE _qlane_events (id INTEGER PRIMARY KEY AUTOINCREMENT, object, tbl, child, at, k1, k2, k3, k4, k5, k6, k7, k8);
INSERT INTO _qlane_events VALUES (3, 'order', 'orders', 0, 2461400.03181647, 1, NULL, NULL, NULL, NULL, NULL, NULL, NULL);
DELETE FROM sqlite_sequence;
INSERT INTO sqlite_sequence VALUES ('_qlane_events', 3);
CREATE INDEX by_order ON lines (order_id);
CREATE TRIGGER "_qlane_order_lines_c29caf_insert" AFTER INSERT ON "lines" BEGIN
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    VALUES ('order', 'lines', 1, julianday('now'), NEW."order_id");
END;
CREATE TRIGGER "_qlane_order_lines_c29caf_update" AFTER UPDATE ON "lines" BEGIN
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    SELECT 'order', 'lines', 1, julianday('now'), OLD."order_id" WHERE OLD."order_id" IS NOT NEW."order_id" COLLATE BINARY;
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    VALUES ('order', 'lines', 1, julianday('now'), NEW."order_id");
END;
CREATE TRIGGER "_qlane_order_lines_c29caf_delete" AFTER DELETE ON "lines" BEGIN
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    VALUES ('order', 'lines', 1, julianday('now'), OLD."order_id");
END;
CREATE TRIGGER "_qlane_order_lines_c29caf_replace" BEFORE INSERT ON "lines" BEGIN
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    SELECT 'order', 'lines', 1, julianday('now'), "order_id" FROM "lines"
    WHERE "id" = NEW."id" COLLATE "BINARY" AND ("order_id" IS NOT NEW."order_id" COLLATE BINARY);
END;
CREATE TRIGGER "_qlane_order_lines_c29caf_overwrite" BEFORE UPDATE ON "lines" BEGIN
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    SELECT 'order', 'lines', 1, julianday('now'), "order_id" FROM "lines"
    WHERE "id" = NEW."id" COLLATE "BINARY" AND ("order_id" IS NOT NEW."order_id" COLLATE BINARY);
END;
CREATE TRIGGER "_qlane_order_orders_636e07_insert" AFTER INSERT ON "orders" BEGIN
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    VALUES ('order', 'orders', 0, julianday('now'), NEW."id");
END;
CREATE TRIGGER "_qlane_order_orders_636e07_update" AFTER UPDATE ON "orders" BEGIN
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    SELECT 'order', 'orders', 0, julianday('now'), OLD."id" WHERE OLD."id" IS NOT NEW."id" COLLATE BINARY;
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    VALUES ('order', 'orders', 0, julianday('now'), NEW."id");
END;
CREATE TRIGGER "_qlane_order_orders_636e07_delete" AFTER DELETE ON "orders" BEGIN
  INSERT INTO _qlane_events (object, tbl, child, at, k1)
    VALUES ('order', 'orders', 0, julianday('now'), OLD."id");
END;
