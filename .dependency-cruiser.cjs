const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

/** Governance's folders, each of which may import only those before it. */
const LAYERS = [
  'entities',
  'shared',
  'identity',
  'memories',
  'review',
  'portability',
  'webhooks',
  'operator',
];

module.exports = {
  forbidden: [
    forbid(
      'service-imports-service',
      { path: '^services/([^/]+)/' },
      { path: '^services/', pathNot: '^services/$1/' },
    ),
    forbid('lib-imports-service', { path: '^libs/' }, { path: '^services/' }),
    forbid('imports-cli', { path: '^(libs|services)/' }, { path: '^cli/' }),
    forbid(
      'lib-imports-lib-internals',
      { path: '^((?:libs|services)/[^/]+|cli)/' },
      {
        path: '^libs/',
        pathNot: ['^$1/', '^libs/[^/]+/src/index\\.ts$'],
      },
    ),
    forbid('policy-is-pure', { path: '^libs/policy/src/' }, { pathNot: '^libs/(policy|contracts)/' }),
    {
      ...forbid('folders-in-a-circle', { path: '^services/[^/]+/src/' }, { circular: true }),
      scope: 'folder',
    },
    // The rule above misses a circle that leaves a folder through one subfolder and comes back through another.
    ...LAYERS.slice(0, -1).map((layer, index) =>
      forbid(
        'governance-imports-upwards',
        { path: `^services/governance/src/${layer}/` },
        { path: `^services/governance/src/(${LAYERS.slice(index + 1).join('|')})/` },
      ),
    ),
  ],
  options: {
    doNotFollow: { path: 'node_modules' },
    exclude: { path: '\\.test\\.tsx?$' },
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ['exports'],
      conditionNames: ['vouch-source', 'import', 'node', 'default'],
    },
  },
};
