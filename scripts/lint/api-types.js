/** Writes web/host/types.d.ts from the OpenAPI description of the binary that `cargo build` leaves. */
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import openapiTS, { astToString } from "openapi-typescript";
import { ROOT, Server } from "../../web/tests/support/server.js";

const server = new Server();
try {
  await server.start();
  const options = { rootTypes: true, rootTypesNoSchemaPrefix: true, defaultNonNullable: false };
  const types = await openapiTS(await server.call("api/openapi.json"), options);
  writeFileSync(join(ROOT, "web", "host", "types.d.ts"), astToString(types));
} finally {
  await server.remove();
}
