import type { Candidate, Memory, Page, Source } from '#contracts';
import type { Cluster, Workspace } from '../../testing/index.js';
import { Random } from './random.js';
import { Sender, type Manners, type Request } from './sender.js';

const SECRET_SCOPE = 'vault';
const SUBJECTS = 2000;

const WORDS =
  `anchor bakery canyon dolphin engine falcon garden harbour igloo jungle kettle lantern meadow needle orchard
  pepper quarry river saddle tunnel umbrella violin walnut yacht zebra piano glacier cactus rocket castle`.split(
    /\s+/,
  );

/** What Vouch acknowledged. */
export class Acknowledged {
  readonly notes = new Map<string, string>();
  readonly sessions = new Map<string, string>();
  readonly approved = new Map<string, string>();
  readonly rejected = new Set<string>();
  /** Each ended note with its successor, which is among the notes. */
  readonly superseded = new Map<string, string>();

  get writes(): number {
    return this.notes.size + this.sessions.size + this.approved.size + this.rejected.size;
  }
}

/** An owner who writes and reviews, and an assistant that hands in sessions and may not read every scope. */
export class Traffic {
  readonly acknowledged = new Acknowledged();
  private readonly decisions = new Map<string, 'approve' | 'reject'>();
  private readonly open: Memory[] = [];
  private serial = 0;

  private constructor(
    readonly owner: Workspace,
    private readonly assistantKey: string,
    readonly sender: Sender,
    private readonly random: Random,
  ) {}

  static async on(cluster: Cluster, seed: string, manners: Manners): Promise<Traffic> {
    const owner = await cluster.newWorkspace();
    await owner.addScope(SECRET_SCOPE, 'team');
    const { secret } = await (await owner.addPerson('editor')).issueKey();
    const gateways = cluster.replicas.get('gateway')?.map(({ url }) => url) ?? [];
    const sender = new Sender(gateways, new Random(`gateways ${seed}`), manners);
    return new Traffic(owner, secret, sender, new Random(`traffic ${seed}`));
  }

  async writeNotes(count: number, quick: boolean): Promise<void> {
    const scope = this.random.pick(['general', SECRET_SCOPE]);
    const items = Array.from({ length: count }, () => ({
      content: this.newText(),
      scope,
      subject: `user-${this.serial % SUBJECTS}`,
      quick,
    }));
    const answer = await this.asOwner<{ items: { memory: Memory }[] }>('POST', '/memories/batch', { items });
    answer?.items.forEach(({ memory }, at) => this.noteStored(memory, items[at]?.content ?? ''));
  }

  /** Ends the latest note, whose own checks may still be under way, and looks for it at once. */
  async supersede(): Promise<void> {
    const ended = this.open.pop();
    if (!ended) return;
    const { id, scope, subject } = ended;
    const note = { content: this.newText(), scope, subject, supersedes: [id] };
    const answer = await this.asOwner<{ memory: Memory }>('POST', '/memories', note);
    if (!answer) return;
    this.noteStored(answer.memory, note.content);
    this.acknowledged.superseded.set(id, answer.memory.id);
    const found = await this.asOwner<Page<{ memory: Memory }>>('POST', '/search', {
      query: ended.content,
      scopes: [scope],
      subject,
    });
    if (found?.items.some(({ memory }) => memory.id === id))
      this.sender.wrongAnswers.push(`Recalled ${id}, which is superseded.`);
  }

  async endSession(): Promise<void> {
    const session_id = `s${++this.serial}`;
    const messages = [{ role: 'user', content: `We decided to move the launch to hall ${this.serial}.` }];
    const session = { session_id, messages, scope: 'general', subject: session_id };
    const source = await this.asAssistant<Source>('/sessions', session);
    if (source) this.acknowledged.sessions.set(source.id, session_id);
  }

  async review(most: number): Promise<void> {
    const inbox = await this.asOwner<Page<Candidate>>('GET', '/memory-candidates?limit=20');
    const undecided = (inbox?.items ?? []).filter(({ id }) => !this.decisions.has(id)).slice(0, most);
    for (const { id } of undecided)
      this.decisions.set(id, this.random.pick(['approve', 'approve', 'reject']));
    for (const { id } of undecided) {
      const decision = this.decisions.get(id);
      const answer = await this.asOwner<{ memory: Memory }>('POST', `/memory-candidates/${id}/${decision}`);
      if (answer && decision === 'approve') this.acknowledged.approved.set(id, answer.memory.id);
      else if (answer) this.acknowledged.rejected.add(id);
    }
  }

  async recall(): Promise<void> {
    const [query, subject] = this.random.pick([
      [this.random.pick(WORDS), `user-${this.random.below(Math.min(this.serial + 1, SUBJECTS))}`],
      ['launch hall', this.random.pick([...this.acknowledged.sessions.values(), 'nobody'])],
    ]);
    const answer = await this.asAssistant<Page<{ memory: Memory }>>('/search', {
      query,
      subject,
      rerank: false,
    });
    for (const { memory } of answer?.items ?? []) {
      const { assistant, candidate_id } = memory.provenance;
      const unapproved = assistant && this.decisions.get(candidate_id ?? '') !== 'approve';
      if (memory.scope === SECRET_SCOPE || memory.subject !== subject || unapproved) {
        this.sender.wrongAnswers.push(`Recalled ${memory.id}, which is forbidden or unapproved.`);
      }
    }
  }

  asOwner<Body>(method: Request['method'], path: string, body?: unknown) {
    return this.sender.send<Body>({ token: this.owner.token, method, path, body });
  }

  /** The serial number keeps it from being a duplicate of another. */
  private newText(): string {
    return `${Array.from({ length: 5 }, () => this.random.pick(WORDS)).join(' ')} ${++this.serial}`;
  }

  private noteStored(memory: Memory, sent: string): void {
    this.acknowledged.notes.set(memory.id, sent);
    this.open.push(memory);
  }

  private asAssistant<Body>(path: string, body: unknown) {
    return this.sender.send<Body>({ token: this.assistantKey, method: 'POST', path, body });
  }
}
