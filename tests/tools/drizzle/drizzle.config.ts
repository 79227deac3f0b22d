export default { dialect: "sqlite", schema: "schema.ts", dbCredentials: { url: "file:app.db" } };
