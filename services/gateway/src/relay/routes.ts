import * as contracts from '#contracts';

export const API_ROOT = '/api/v1';

/** One for each operation in the contracts. */
export const ROUTES = contracts.routesIn(contracts);
