import { integer, sqliteTable } from "drizzle-orm/sqlite-core";

export const item = sqliteTable("item", {
  id: integer().primaryKey(),
  stock: integer(),
});
