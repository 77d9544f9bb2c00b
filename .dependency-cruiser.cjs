const ENGINE = '^libs/engine/src/';
/** Each engine folder imports only the folders before it. */
const ENGINE_LAYERS = ['kernels', 'table', 'metrics', 'model', 'learn', 'tune', 'explain', 'export'];
const LIBRARY_IMPORTS = {
  engine: [],
  ingest: ['engine'],
  contracts: ['engine'],
  charts: ['engine', 'contracts'],
  client: [],
  sdk: ['engine', 'ingest', 'contracts', 'client'],
  platform: ['engine', 'contracts'],
};

const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

module.exports = {
  forbidden: [
    forbid('no-cycles', {}, { circular: true, viaOnly: { dependencyTypesNot: ['type-only'] } }),
    forbid('resolvable', {}, { couldNotResolve: true }),
    ...ENGINE_LAYERS.slice(0, -1).map((layer, index) =>
      forbid(
        `${layer}-imports-only-earlier-layers`,
        { path: `${ENGINE}${layer}/` },
        { path: `${ENGINE}(${ENGINE_LAYERS.slice(index + 1).join('|')})/` },
      ),
    ),
    forbid(
      'models-are-read-without-learners',
      { path: `${ENGINE}(explain|export)/` },
      { path: `${ENGINE}(learn|tune)/` },
    ),
    forbid(
      'engine-is-a-plain-library',
      { path: ENGINE },
      { path: 'node_modules/(@nestjs|@prisma|bullmq|ioredis|pg)/|^(node:)?(fs|net|http|child_process)' },
    ),
    ...Object.entries(LIBRARY_IMPORTS).map(([library, allowed]) =>
      forbid(
        `${library}-imports-one-way`,
        { path: `^libs/${library}/` },
        { path: '^(apps|libs)/', pathNot: `^libs/(${[library, ...allowed].join('|')})/` },
      ),
    ),
    forbid(
      'charts-take-only-types',
      { path: '^libs/charts/' },
      { path: '^libs/(engine|contracts)/', dependencyTypesNot: ['type-only'] },
    ),
    forbid(
      'only-the-launcher-composes-apps',
      { path: '^apps/(api|worker|web)/' },
      { path: '^apps/', pathNot: '^apps/$1/' },
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules|/generated/' },
    exclude: { path: '\\.spec\\.ts$|/testing/|/assembly/' },
    tsPreCompilationDeps: true,
    tsConfig: { fileName: 'tsconfig.json' },
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['coppice-source', 'import', 'node', 'default', 'types'],
    },
  },
};
