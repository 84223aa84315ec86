import { VouchError, type Candidate, type Input, type Me, type Vouch } from '#client';
import { Keyboard } from './keyboard.js';
import { joined, plain, quoted, say } from './output.js';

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
    ...proposal.already_known.map(({ content }) => `Already known:\n${quoted(content)}`),
  ]
    .filter(Boolean)
    .join('\n');
}

/** One person's pass through their inbox. */
export class Review {
  private readonly keyboard = new Keyboard();

  constructor(
    private readonly vouch: Vouch,
    private readonly me: Me,
  ) {}

  async run(proposals: Candidate[]): Promise<void> {
    const tally = { approved: 0, rejected: 0, skipped: 0 };
    try {
      for (const [index, proposal] of proposals.entries()) {
        say(`\n── ${index + 1} of ${proposals.length} ${'─'.repeat(40)}\n${describeProposal(proposal)}\n`);
        const outcome = await this.decide(proposal);
        if (!outcome) break;
        tally[outcome]++;
      }
    } finally {
      this.keyboard.close();
    }
    const left = proposals.length - tally.approved - tally.rejected;
    say(`\n${tally.approved} approved, ${tally.rejected} rejected, ${left} left.`);
  }

  /** Asks until there is an outcome. Undefined means quit. */
  private async decide(proposal: Candidate): Promise<Outcome | undefined> {
    const approval: Approval = { id: proposal.id };
    const choices = [
      'approve',
      'reject',
      ...(proposal.action === 'add' ? ['edit', 'scope'] : []),
      'next',
      'quit',
    ];
    const menu = choices.map((choice) => choice.replace(/^./, '[$&]')).join('  ');
    for (;;) {
      const key = await this.keyboard.choose(
        `${menu} > `,
        choices.map((choice) => choice.charAt(0)),
      );
      try {
        if (key === 'q') return undefined;
        if (key === 'n') return 'skipped';
        if (key === 'a') return await this.approve(approval);
        if (key === 'r' && (await this.reject(proposal))) return 'rejected';
        if (key === 'e') await this.reword(proposal, approval);
        if (key === 's') await this.move(proposal, approval);
      } catch (error) {
        if (!(error instanceof VouchError) || error.code === 'unauthenticated') throw error;
        say(error.message);
      }
    }
  }

  private async approve(approval: Approval): Promise<Outcome> {
    const { memory } = await this.vouch.approveCandidate(approval);
    say(`Approved, in ${memory.scope}.`);
    return 'approved';
  }

  private async reject({ id }: Candidate): Promise<boolean> {
    const answer = await this.keyboard.choose('Rejecting cannot be undone. Reject? [y]es  [n]o > ', [
      'y',
      'n',
    ]);
    if (answer === 'n') return false;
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
    const writable = this.me.scopes.filter(({ access }) => access === 'write').map(({ slug }) => slug);
    say(`You can write to: ${writable.join(', ')}`);
    const typed = await this.keyboard.line('Scope: ');
    if (writable.includes(typed)) approval.scope = typed;
    else say(`The scope stays ${approval.scope ?? scope}.`);
  }
}
