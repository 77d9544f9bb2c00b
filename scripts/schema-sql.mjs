// Prints the SQL that creates prisma/schema.prisma in an empty database, or writes it to the file named.
import { readFileSync, writeFileSync } from 'node:fs';
import * as engine from '@prisma/schema-engine-wasm/schema_engine_bg';

const binary = readFileSync(
  new URL('schema_engine_bg.wasm', import.meta.resolve('@prisma/schema-engine-wasm')),
);
const { instance } = await WebAssembly.instantiate(binary, { './schema_engine_bg.js': engine });
engine.__wbg_set_wasm(instance.exports);
instance.exports.__wbindgen_start();

const path = 'schema.prisma';
const content = readFileSync(new URL(`../prisma/${path}`, import.meta.url), 'utf8');

// The engine insists on a connection, though comparing two schemas needs none.
const identity = { provider: 'postgres', adapterName: 'none', errorRegistry: { consumeError() {} } };
const ok = (value) => async () => ({ ok: true, value });
const unused = ok(0);
const connect = ok({
  ...identity,
  queryRaw: ok({ columnNames: [], columnTypes: [], rows: [] }),
  ...{ executeRaw: unused, executeScript: unused, startTransaction: unused, dispose: unused },
});
const adapter = { ...identity, connect, connectToShadowDb: connect };

const schemaEngine = await engine.SchemaEngine.new({ datamodels: [[path, content]] }, () => {}, adapter);
const { stdout } = await schemaEngine.diff({
  from: { tag: 'empty' },
  to: { tag: 'schemaDatamodel', files: [{ path, content }] },
  script: true,
  exitCode: null,
  filters: { externalTables: [], externalEnums: [] },
});
writeFileSync(process.argv[2] ?? process.stdout.fd, stdout);
