import { VouchError, type Candidate, type Input, type Me, type Vouch } from '#client';
import { changesOf, describeChange, type Change } from './changes.js';
import { Keyboard } from './keyboard.js';
import { count, describeDue, joined, plain, quoted, say } from './output.js';

type Outcome = 'approved' | 'rejected' | 'skipped';
type Approval = Input<'approveCandidate'>;

const REQUESTS = { add: '', hide: 'Asks to HIDE this memory', complete: 'Asks to mark this as DONE' };

export function describeProposal(proposal: Candidate): string {
  const { assistant, person, flags, session_id, subject } = proposal;
  return [
    joined(
      REQUESTS[proposal.action],
      proposal.type,
      `scope ${proposal.scope}`,
      subject && `about ${subject}`,
      proposal.due_at && describeDue(proposal.due_at),
      `confidence ${proposal.confidence.toFixed(2)}`,
    ),
    quoted(proposal.content ?? '(erased)'),
    flags.length > 0 && `FLAGGED: ${flags.join(', ')}`,
    joined(
      `From ${assistant ? `${assistant.name}, for ` : ''}${person.name}`,
      session_id && `session ${session_id}`,
    ),
    ...proposal.evidence.map(
      ({ quote, speaker }) => `Evidence${speaker ? `, ${speaker}` : ''}:\n${quoted(quote)}`,
    ),
    ...changesOf(proposal).map(describeChange),
    ...proposal.already_known.map(({ content }) => `Already known:\n${quoted(content)}`),
  ]
    .filter(Boolean)
    .join('\n');
}

function unlessGone(error: unknown): undefined {
  if (!(error instanceof VouchError) || error.code !== 'not_found') throw error;
}

/** One person's pass through their inbox. */
export class Review {
  private readonly keyboard = new Keyboard();
  private readonly writable: string[];

  constructor(
    private readonly vouch: Vouch,
    me: Me,
  ) {
    this.writable = me.scopes.filter(({ access }) => access === 'write').map(({ slug }) => slug);
  }

  async run(proposals: Candidate[]): Promise<void> {
    const tally = { approved: 0, rejected: 0, skipped: 0 };
    let gone = 0;
    try {
      for (const [index, { id }] of proposals.entries()) {
        // Read again, because it may now replace one that was just approved.
        const proposal = await this.vouch.getCandidate({ id }).catch(unlessGone);
        if (proposal?.status !== 'pending_review') {
          gone++;
          continue;
        }
        say(`\n── ${index + 1} of ${proposals.length} ${'─'.repeat(40)}\n${describeProposal(proposal)}\n`);
        const outcome = await this.decide(proposal);
        if (!outcome) break;
        tally[outcome]++;
      }
    } finally {
      this.keyboard.close();
    }
    const left = proposals.length - tally.approved - tally.rejected - gone;
    say(`\n${tally.approved} approved, ${tally.rejected} rejected, ${left} left.`);
  }

  /** Asks until there is an outcome. Undefined means quit. */
  private async decide(proposal: Candidate): Promise<Outcome | undefined> {
    const approval: Approval = { id: proposal.id };
    for (;;) {
      const changes = changesOf(proposal, approval.scope).filter(({ scope }) =>
        this.writable.includes(scope),
      );
      const safe = changes.filter(({ warnings }) => warnings.length === 0);
      const oldScope = changes.find(({ scope }) => scope !== (approval.scope ?? proposal.scope))?.scope;
      const key = await this.choose([
        safe.length > 0 ? `approve and supersede ${safe.length}` : 'approve',
        safe.length > 0 && 'both hold',
        oldScope && `old scope (${oldScope})`,
        safe.length < changes.length && 'force superseding',
        'reject',
        ...(proposal.action === 'add' ? ['edit', 'scope'] : []),
        'next',
        'quit',
      ]);
      try {
        if (key === 'q') return undefined;
        if (key === 'n') return 'skipped';
        if (key === 'a') return await this.approve(approval, safe);
        if (key === 'b') return await this.approve(approval, []);
        if (key === 'f' && (await this.confirm('Some readers will be told neither. Supersede?')))
          return await this.approve(approval, changes);
        if (key === 'r' && (await this.reject(proposal))) return 'rejected';
        if (key === 'e') await this.reword(proposal, approval);
        if (key === 's') await this.move(proposal, approval);
        if (key === 'o') approval.scope = oldScope;
        if (key === 's' || key === 'o')
          for (const change of changesOf(proposal, approval.scope)) say(describeChange(change));
      } catch (error) {
        if (!(error instanceof VouchError) || error.code === 'unauthenticated') throw error;
        say(error.message);
      }
    }
  }

  /** Each choice is taken by its first letter. */
  private choose(offered: (string | false | undefined)[]): Promise<string> {
    const choices = offered.filter((choice) => typeof choice === 'string');
    const menu = choices.map((choice) => choice.replace(/^./, '[$&]')).join('  ');
    return this.keyboard.choose(
      `${menu} > `,
      choices.map((choice) => choice.charAt(0)),
    );
  }

  private async confirm(question: string): Promise<boolean> {
    return (await this.keyboard.choose(`${question} [y]es  [n]o > `, ['y', 'n'])) === 'y';
  }

  private async approve(approval: Approval, ended: Change[]): Promise<Outcome> {
    const supersedes = ended.length > 0 ? ended.map(({ memory_id }) => memory_id) : undefined;
    const { memory } = await this.vouch.approveCandidate({ ...approval, supersedes });
    say(`Approved, in ${memory.scope}.`);
    if (supersedes) say(`Superseded ${count(supersedes.length, 'memory', 'memories')}.`);
    return 'approved';
  }

  private async reject({ id }: Candidate): Promise<boolean> {
    if (!(await this.confirm('Rejecting cannot be undone. Reject?'))) return false;
    await this.vouch.rejectCandidate({ id });
    say('Rejected.');
    return true;
  }

  private async reword({ content }: Candidate, approval: Approval): Promise<void> {
    const shown = plain(approval.content ?? content ?? '')
      .replace(/\s+/g, ' ')
      .trim();
    const typed = await this.keyboard.line('Wording: ', shown);
    if (typed && typed !== shown) approval.content = typed;
    else say('The wording stays as it was.');
  }

  private async move({ scope }: Candidate, approval: Approval): Promise<void> {
    say(`You can write to: ${this.writable.join(', ')}`);
    const typed = await this.keyboard.line('Scope: ');
    if (this.writable.includes(typed)) approval.scope = typed;
    else say(`The scope stays ${approval.scope ?? scope}.`);
  }
}
