export * from '../store/built-in-models.js';
export * from '../store/model-store.js';
export { Chooser } from './chooser.js';
export * from './chooser-input.js';
export { Embedder } from './embedder.js';
export { Encoder } from './encoder.js';
export { PairJudge } from './pair-judge.js';
export { Reranker } from './reranker.js';
