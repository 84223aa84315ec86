import { Module } from '@nestjs/common';
import type { ServiceDefinition } from '#bus';
import { MemoryGuard } from '#recall';
import { ContextController } from './context/context.controller.js';
import { IndexKeeper } from './indexing/index-keeper.js';
import { IndexingController } from './indexing/indexing.controller.js';
import { upkeepMigration } from './indexing/migration.js';
import { StoredVectors } from './indexing/stored-vectors.js';
import { NeighboursController } from './neighbours/neighbours.controller.js';
import { Finder } from './retrieval/finder.js';
import { Matcher } from './retrieval/matcher.js';
import { MeaningSearch } from './retrieval/meaning-search.js';
import { Memories } from './retrieval/memories.js';
import { RecallCounter } from './retrieval/recall-counter.js';
import { RecallQueue } from './retrieval/recall-queue.js';
import { Reranking } from './retrieval/reranking.js';
import { Retriever } from './retrieval/retriever.js';
import { Superseded } from './retrieval/superseded.js';
import { WordSearch } from './retrieval/word-search.js';
import { SearchController } from './search/search.controller.js';
import { searchSettings } from './settings.js';

@Module({
  controllers: [SearchController, ContextController, NeighboursController, IndexingController],
  providers: [
    IndexKeeper,
    StoredVectors,
    MeaningSearch,
    WordSearch,
    Superseded,
    Matcher,
    Memories,
    RecallCounter,
    RecallQueue,
    Reranking,
    Retriever,
    Finder,
    MemoryGuard,
  ],
})
class SearchModule {}

export const searchService: ServiceDefinition = {
  name: 'search',
  module: SearchModule,
  settings: searchSettings,
  store: { migrations: [upkeepMigration], lookupsOnly: true },
};
