import { Injectable } from '@nestjs/common';
import { narrowingOf, type Narrowing } from '../ranking/narrowing.js';
import { readQuery } from '../ranking/query.js';
import { narrowedBy, ofSubjectAlone, type Filter } from './filter.js';
import { RecallQueue } from './recall-queue.js';
import { Retriever, type Recall, type Retrieved, type Seeking } from './retriever.js';

const NOTHING: Retrieved = { found: [], withheld: [], degraded: false };

/** Answers a query: with its matches, or with a list when it asks for memories of a type, a time or a person. */
@Injectable()
export class Finder {
  constructor(
    private readonly retriever: Retriever,
    private readonly queue: RecallQueue,
  ) {}

  find(recall: Recall, text: string, seeking: Seeking): Promise<Retrieved> {
    return this.queue.run(async () => {
      const now = recall.filter.asOf ?? Date.now();
      const narrowing = narrowingOf(text, now);
      const query = readQuery(text, now, narrowing);
      if (narrowing.topic !== undefined) return this.retriever.relevant(recall, query, seeking);
      if (narrowing.isAboutAsker) return this.aboutAsker(recall, narrowing, seeking);

      const mayMeanItsWords = narrowing.types.length > 0 && !narrowing.isRequest && !narrowing.period;
      const matches = mayMeanItsWords ? await this.retriever.relevant(recall, query, seeking) : NOTHING;
      return this.thenList(matches, { ...recall, filter: narrowedBy(recall.filter, narrowing) }, seeking);
    });
  }

  /** "Me" is the subject. With none it is the caller's person: what names them, and their personal scope. */
  private async aboutAsker(recall: Recall, narrowing: Narrowing, seeking: Seeking): Promise<Retrieved> {
    const filter = narrowedBy(recall.filter, narrowing);
    const within = (narrower: Filter): Recall => ({ ...recall, filter: narrower });
    if (filter.subjectKeys.some(Boolean))
      return this.thenList(NOTHING, within(ofSubjectAlone(filter)), seeking);

    const { person, personalScope } = recall.caller;
    const naming = (name: string) =>
      this.retriever.relevant(within(filter), readQuery(name, Date.now()), seeking);
    const scopeIds = filter.scopeIds.filter((id) => id === personalScope?.id);
    const own = await this.thenList(await naming(person.name), within({ ...filter, scopeIds }), seeking);
    return own.found.length > 0 ? own : naming('the user');
  }

  private async thenList(matches: Retrieved, recall: Recall, { seen }: Seeking): Promise<Retrieved> {
    const listed = await this.retriever.latest({ ...recall, limit: recall.limit + seen.size });
    const matched = new Set(
      [...matches.found.map(({ row }) => row), ...matches.withheld].map(({ id }) => id),
    );
    const isNew = ({ id }: { id: string }) => !seen.has(id) && !matched.has(id);
    return {
      found: [...matches.found, ...listed.found.filter(({ row }) => isNew(row))],
      withheld: [...matches.withheld, ...listed.withheld.filter(isNew)],
      degraded: matches.degraded || listed.degraded,
    };
  }
}
