export * from './calls/answers.js';
export * from './calls/calls.js';
export * from './facts/handlers.js';
export * from './facts/outbox.js';
export { replayCall } from './facts/replay.js';
export * from './jetstream/streams.js';
export * from './service/conditions.js';
export * from './service/definition.js';
export * from './service/start.js';
