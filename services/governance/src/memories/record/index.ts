export * from './find-memories.js';
export * from './hot-tier.js';
export * from './revisions.js';
export * from './save-revisions.js';
export * from './supersede.js';
export * from './transitions.js';
