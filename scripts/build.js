import { build } from './nx.js';

await build(...process.argv.slice(2));
