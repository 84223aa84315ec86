export * from './clean-scan.js';
export * from './condition.js';
export * from './memory-guard.js';
export * from './memory-view.js';
export * from './present.js';
export * from './reach.js';
export * from './receipts.js';
