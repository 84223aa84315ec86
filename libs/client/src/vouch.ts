import type * as api from '#contracts';
import { linesOf } from './lines.js';
import { paged, type Paged } from './paging.js';
import { pairsOf, requestFor, SLOW_MS, type Route } from './route.js';
import { readJson, Transport, type RequestOptions, type VouchOptions } from './transport.js';

type Calls = {
  [Name in keyof typeof api as (typeof api)[Name] extends api.Call ? Name : never]: (typeof api)[Name];
};

/** The server takes any item, so that a bad one fails alone. A typed caller should send good ones. */
interface Batches {
  rememberBatch: { items: Input<'remember'>[] };
  reviewCandidates: { items: (Input<'approveCandidate'> & Pick<api.Review, 'decision'>)[] };
}

/** What a method takes, such as `Input<'search'>`. */
export type Input<Name extends keyof Calls> = Name extends keyof Batches
  ? Batches[Name]
  : Calls[Name] extends api.Call
    ? api.CallInput<Calls[Name]>
    : never;

/** What a method gives, such as `Output<'getContext'>`. */
export type Output<Name extends keyof Calls> = Calls[Name] extends api.Call
  ? api.CallOutput<Calls[Name]>
  : never;

/** The input may be left out when none of its fields is required. */
type Arguments<Fields> =
  Record<never, never> extends Fields
    ? [input?: Fields, options?: RequestOptions]
    : [input: Fields, options?: RequestOptions];

export type Method<Name extends keyof Calls> = (...args: Arguments<Input<Name>>) => Promise<Output<Name>>;

type PageOf<Name extends keyof Calls> = Extract<Output<Name>, api.Page<unknown>>;

export type ListMethod<Name extends keyof Calls> = (...args: Arguments<Input<Name>>) => Paged<PageOf<Name>>;

export type Upload = Omit<Input<'submitSource'>, 'content' | 'content_base64'> & { file: Blob };

/** Vouch's REST API. Methods are named as the operations of its OpenAPI document, and fields as on the wire. */
export class Vouch {
  private readonly transport: Transport;

  constructor(options: VouchOptions = {}) {
    this.transport = new Transport(options);
  }

  get url(): string {
    return this.transport.url;
  }

  /** The memories to start a conversation with. `text` is ready to go into a prompt. */
  readonly getContext = this.method<'getContext'>('POST /context');
  readonly search = this.list<'search'>('POST /search');
  readonly getBrief = this.method<'getBrief'>('GET /scopes/{slug}/brief');
  readonly getHandoff = this.method<'getHandoff'>('GET /scopes/{slug}/handoff');
  readonly getCampaignHistory = this.method<'getCampaignHistory'>('GET /scopes/{slug}/campaign-history');

  /** Hands in a conversation, to be read in the background. Sending it again with more turns is safe. */
  readonly submitSession = this.method<'submitSession'>('POST /sessions');
  readonly submitSource = this.method<'submitSource'>('POST /sources', SLOW_MS);
  readonly listSources = this.list<'listSources'>('GET /sources');
  readonly getSource = this.method<'getSource'>('GET /sources/{id}');

  /** Stores a note. From an ordinary key it makes a proposal. */
  readonly remember = this.method<'remember'>('POST /memories');
  readonly rememberBatch = this.method<'rememberBatch'>('POST /memories/batch', SLOW_MS);
  readonly listMemories = this.list<'listMemories'>('GET /memories');
  readonly getMemory = this.method<'getMemory'>('GET /memories/{id}');
  readonly editMemory = this.method<'editMemory'>('PATCH /memories/{id}');
  readonly eraseMemory = this.method<'eraseMemory'>('DELETE /memories/{id}');
  readonly hideMemory = this.method<'hideMemory'>('POST /memories/{id}/hide');
  readonly restoreMemory = this.method<'restoreMemory'>('POST /memories/{id}/restore');
  readonly completeMemory = this.method<'completeMemory'>('POST /memories/{id}/complete');
  readonly clearFlag = this.method<'clearFlag'>('POST /memories/{id}/clear-flag');
  readonly getHistory = this.list<'getHistory'>('GET /memories/{id}/history');
  readonly listRecalls = this.list<'listRecalls'>('GET /memories/{id}/recalls');
  readonly completeCommitment = this.method<'completeCommitment'>('POST /commitments/complete');

  readonly propose = this.method<'propose'>('POST /memory-candidates');
  readonly listCandidates = this.list<'listCandidates'>('GET /memory-candidates');
  readonly getCandidate = this.method<'getCandidate'>('GET /memory-candidates/{id}');
  readonly approveCandidate = this.method<'approveCandidate'>('POST /memory-candidates/{id}/approve');
  readonly rejectCandidate = this.method<'rejectCandidate'>('POST /memory-candidates/{id}/reject');
  readonly reviewCandidates = this.method<'reviewCandidates'>('POST /memory-candidates/review', SLOW_MS);
  readonly getOverview = this.method<'getOverview'>('GET /overview');

  readonly signIn = this.method<'signIn'>('POST /auth/sign-in');
  readonly signOut = this.method<'signOut'>('POST /auth/sign-out');
  readonly getMe = this.method<'getMe'>('GET /me');
  readonly updateMe = this.method<'updateMe'>('PATCH /me');
  readonly listPeople = this.list<'listPeople'>('GET /people');
  readonly addPerson = this.method<'addPerson'>('POST /people');
  readonly updatePerson = this.method<'updatePerson'>('PATCH /people/{id}');
  readonly removePerson = this.method<'removePerson'>('DELETE /people/{id}');
  readonly listScopes = this.list<'listScopes'>('GET /scopes');
  readonly createScope = this.method<'createScope'>('POST /scopes');
  readonly listGrants = this.list<'listGrants'>('GET /scopes/{slug}/grants');
  readonly setGrant = this.method<'setGrant'>('PUT /scopes/{slug}/grants/{person_id}');
  readonly removeGrant = this.method<'removeGrant'>('DELETE /scopes/{slug}/grants/{person_id}');
  readonly listKeys = this.list<'listKeys'>('GET /keys');
  /** `secret` is null when the first answer was lost and this one is a retry's. Revoke that key and issue another. */
  readonly issueKey = this.method<'issueKey'>('POST /keys');
  readonly revokeKey = this.method<'revokeKey'>('DELETE /keys/{id}');

  readonly listConflicts = this.list<'listConflicts'>('GET /conflicts');
  readonly resolveConflict = this.method<'resolveConflict'>('POST /conflicts/{id}/resolve');
  readonly eraseSubject = this.method<'eraseSubject'>('POST /erasures', SLOW_MS);
  readonly retract = this.method<'retract'>('POST /retractions', SLOW_MS);
  readonly listAudit = this.list<'listAudit'>('GET /audit');
  readonly verifyAudit = this.method<'verifyAudit'>('GET /audit/verify', SLOW_MS);
  readonly getStatus = this.method<'getStatus'>('GET /status');

  readonly createWorkspace = this.method<'createWorkspace'>('POST /workspaces');
  readonly listDeadLetters = this.list<'listDeadLetters'>('GET /dead-letters');
  readonly replayDeadLetter = this.method<'replayDeadLetter'>('POST /dead-letters/{id}/replay');

  /** `submitSource` for a file in any format that Vouch reads. */
  uploadSource({ file, ...fields }: Upload, options: RequestOptions = {}): Promise<Output<'submitSource'>> {
    const body = new FormData();
    for (const [name, value] of pairsOf(fields)) body.append(name, value);
    body.append('file', file);
    const request = { method: 'POST', path: '/sources', body, writes: true, timeoutMs: SLOW_MS };
    return this.transport.send(request, options, readJson) as Promise<Output<'submitSource'>>;
  }

  /** The workspace's memories as JSON Lines, one line at a time. The timeout covers the answer's start only. */
  async *exportMemories(options: RequestOptions = {}): AsyncGenerator<string> {
    const request = requestFor('GET /export', {});
    yield* linesOf(await this.transport.send(request, options, async (response) => response), options.signal);
  }

  /** Loads an export of any size, so it has no timeout by default. A stream is not retried. */
  importMemories(
    body: string | Blob | AsyncIterable<Uint8Array>,
    options: RequestOptions = {},
  ): Promise<api.ImportReport> {
    const request = { ...requestFor('POST /import', {}, 0), body, contentType: 'application/x-ndjson' };
    return this.transport.send(request, options, readJson) as Promise<api.ImportReport>;
  }

  private method<Name extends keyof Calls>(route: Route, timeoutMs?: number): Method<Name> {
    const ask = (input: object = {}, options?: RequestOptions) => this.ask(route, input, options, timeoutMs);
    return ask as Method<Name>;
  }

  private list<Name extends keyof Calls>(route: Route): ListMethod<Name> {
    const ask = (input: object = {}, options?: RequestOptions) => {
      const pageOf = (fields: object) => this.ask(route, fields, options) as Promise<PageOf<Name>>;
      return paged(pageOf(input), (cursor) => pageOf({ ...input, cursor }));
    };
    return ask as ListMethod<Name>;
  }

  private async ask(route: Route, input: object, options: RequestOptions = {}, timeoutMs?: number) {
    return this.transport.send(requestFor(route, input, timeoutMs), options, readJson);
  }
}
