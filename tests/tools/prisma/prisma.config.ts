import { PrismaLibSQL } from "@prisma/adapter-libsql";
import { defineConfig } from "prisma/config";

// With an adapter, Prisma 6 runs the WebAssembly build of its schema engine, which is in its npm package.
// Without one, and from version 7, it downloads a native build.
export default defineConfig({
  experimental: { adapter: true },
  engine: "js",
  schema: "schema.prisma",
  adapter: async () => new PrismaLibSQL({ url: "file:app.db" }),
});
