export * from './administration.js';
export * from './caller.js';
export * from './cancelling.js';
export * from './reading.js';
export * from './reviewing.js';
export * from './sensitivity.js';
export * from './trust.js';
export * from './writing.js';
