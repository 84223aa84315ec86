export * from './calls/answers.js';
export * from './calls/calls.js';
export * from './events/handlers.js';
export * from './events/outbox.js';
export { replayCall } from './events/replay.js';
export * from './jetstream/streams.js';
export * from './service/conditions.js';
export * from './service/definition.js';
export * from './service/start.js';
