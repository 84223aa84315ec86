const forbid = (name, from, to) => ({ name, severity: 'error', from, to });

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
