import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { verifyAudit, VouchError, type CallOutput, type EventName } from '#contracts';
import { Database, sql } from '#platform';
import { requireOwner } from '#policy';
import { Chain, START, type Entry, type Link } from './chain.js';

type Verification = CallOutput<typeof verifyAudit>;

const PAGE = 1000;
const FOUNDING: EventName = 'workspace.created';

function parseHead(head: string): Link {
  const [, seq, hash] = /^([1-9]\d{0,14})-([\da-f]{64})$/.exec(head) ?? [];
  if (!seq || !hash)
    throw new VouchError('invalid_request', 'head: must be the head of an earlier verification.');
  return { seq: Number(seq), hash };
}

const brokenAfter = ({ seq }: Link): Verification => ({
  valid: false,
  entries: seq,
  head: null,
  first_invalid_seq: seq + 1,
});

@Controller()
export class VerifyChain {
  constructor(
    private readonly database: Database,
    private readonly chain: Chain,
  ) {}

  @Answers(verifyAudit)
  async verify({ caller, input }: Asked<typeof verifyAudit>): Promise<Verification> {
    requireOwner(caller, 'verify the audit log');
    const workspaceId = caller.workspace.id;
    const earlier = input.head === undefined ? START : parseHead(input.head);
    // Asked first: once the event has left the outbox, its entry is among those read below.
    let founded = await this.isFoundingOnItsWay(workspaceId);
    const { head, last } = await this.chain.endsOf(this.database, workspaceId);
    const witnesses = head === 'broken' ? [earlier] : [earlier, head];

    let reached = START;
    for await (const entry of this.entriesUpTo(workspaceId, last.seq)) {
      const follows = entry.seq === reached.seq + 1 && entry.hash === this.chain.hashOf(entry, reached);
      const disputed = witnesses.some(({ seq, hash }) => seq === entry.seq && hash !== entry.hash);
      if (!follows || disputed) return brokenAfter(reached);
      founded ||= entry.action === FOUNDING;
      reached = entry;
    }
    if (head === 'broken' || witnesses.some(({ seq }) => seq > reached.seq)) return brokenAfter(reached);
    // A sound chain that does not record the workspace's creation was begun after the real one was deleted.
    if (!founded) return brokenAfter(START);
    const { seq, hash } = reached;
    return { valid: true, entries: seq, head: seq > 0 ? `${seq}-${hash}` : null, first_invalid_seq: null };
  }

  private async isFoundingOnItsWay(workspaceId: string): Promise<boolean> {
    const row = await this.database.first(sql`
      select id from governance.published_outbox where workspace_id = ${workspaceId} and name = ${FOUNDING}`);
    return row !== undefined;
  }

  private async *entriesUpTo(workspaceId: string, lastSeq: number): AsyncGenerator<Entry> {
    let after: number | undefined = START.seq;
    while (after !== undefined) {
      const page: Entry[] = await this.database.rows<Entry>(sql`
        select workspace_id, seq, fact_id, at, action, actor_kind, actor_id, actor_person_id, target_id,
               details::text, hash
        from audit.entries where workspace_id = ${workspaceId} and seq > ${after} and seq <= ${lastSeq}
        order by seq limit ${PAGE}`);
      yield* page;
      after = page[PAGE - 1]?.seq;
    }
  }
}
