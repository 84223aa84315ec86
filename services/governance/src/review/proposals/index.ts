export * from './presenter.js';
export * from './proposal-writer.js';
export * from './proposals.js';
export * from './quotas.js';
export * from './verdicts.js';
