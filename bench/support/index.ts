export * from './json-server.js';
export * from './measure.js';
export * from './options.js';
export * from './process-usage.js';
export * from './progress.js';
