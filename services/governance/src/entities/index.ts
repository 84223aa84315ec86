export * from './identity.js';
export * from './memories.js';
export * from './oauth.js';
export * from './review.js';
export * from './webhooks.js';
