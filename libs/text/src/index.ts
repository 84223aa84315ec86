export * from './normalise.js';
export * from './terms.js';
