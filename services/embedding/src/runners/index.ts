export * from '../store/built-in-models.js';
export * from '../store/model-store.js';
export { Embedder } from './embedder.js';
export { EntailmentJudge } from './entailment-judge.js';
export { Reranker } from './reranker.js';
