export * from './decode.js';
export * from './normalise.js';
export * from './tags.js';
export * from './terms.js';
export * from './parts.js';
export * from './json-size.js';
export * from './unicode-form.js';
