export * from './allowed-hosts.js';
export * from './batch.js';
export * from './calls.js';
export * from './claims.js';
export * from './queries.js';
export * from './settings.js';
export * from './transactions.js';
