export * from './draft-builder.js';
export * from './due-date.js';
export * from './memory-writer.js';
export * from './similar-memories.js';
export * from './submission.js';
export * from './summary.js';
export * from './text-checker.js';
