export * from '../store/built-in-models.js';
export * from '../store/model-store.js';
export { Embedder } from './embedder.js';
export { PairJudge } from './pair-judge.js';
export { Reranker } from './reranker.js';
