import { from, mergeAll, type Observable } from 'rxjs';
import {
  embedTexts,
  getContext,
  rerankPassages,
  scanForInjection,
  search,
  searchWhere,
  type Call,
} from '#contracts';
import { callSubject, type Answer, type Question } from './envelope.js';
import type { Packed } from './parcels.js';

/** Nest's handler of a call, with admission and the explaining of errors round it. */
type Handler = (question: Packed<Question>) => Promise<Observable<Packed<Answer>>>;

/** A recall waits for each of these in turn, and the way over NATS would cost it more than most of them do. */
const OF_RECALL: Call[] = [search, searchWhere, getContext, embedTexts, rerankPassages, scanForInjection];

/** Shared by the services of one process, which then hand each other the calls of a recall directly. */
export class Shortcuts {
  private readonly handlers = new Map<string, Handler>();

  /** Returns the function that withdraws the offer. */
  offer(handlers: ReadonlyMap<string, unknown>): () => void {
    const subjects = OF_RECALL.map(callSubject).filter((subject) => handlers.has(subject));
    for (const subject of subjects) this.handlers.set(subject, handlers.get(subject) as Handler);
    return () => subjects.forEach((subject) => this.handlers.delete(subject));
  }

  /** Undefined when the call has to go over NATS. The handler gets a copy, just as it would from there. */
  send(subject: string, question: Packed<Question>): Observable<Packed<Answer>> | undefined {
    const handler = this.handlers.get(subject);
    return (
      handler && from(handler(JSON.parse(JSON.stringify(question)) as Packed<Question>)).pipe(mergeAll())
    );
  }
}
