import { pick, type MemoryRow } from '#contracts';
import { writableScopes, type Caller } from '#policy';
import { combine, type ComparedDraft } from '../../memories/write/index.js';
import { orElse } from '../../shared/index.js';
import { NeighbourJudge } from '../judging/neighbour-judge.js';
import { duplicatesOf, proposalAbout, sortByEffect, verdictOn, type Verdict } from '../proposals/index.js';

export type JudgedDraft = ComparedDraft & {
  verdicts: Verdict[];
  /** The open commitments that it says are done. */
  completes: MemoryRow[];
};

const mayComplete = (caller: Caller, memory: MemoryRow): boolean =>
  memory.type === 'commitment' && writableScopes(caller).some(({ id }) => id === memory.scope_id);

/** Without a judge the drafts are filed all the same, and judged later as proposals. */
export async function judgeDrafts(judge: NeighbourJudge, caller: Caller, compared: ComparedDraft[]) {
  const drafts = compared.map((draft): JudgedDraft => ({
    ...draft,
    verdicts: duplicatesOf(draft),
    completes: [],
  }));
  for (const { claim, memory, verdict } of await orElse(judge.run(caller, drafts), [])) {
    const completes = verdict === 'completes' && mayComplete(caller, memory);
    if (completes) claim.completes.push(memory);
    // A proposal of its own completes the commitment, so the draft must not offer to supersede it as well.
    claim.verdicts.push(verdictOn(memory, completes ? 'both_hold' : verdict));
  }
  return drafts;
}

export const isRepeat = ({ verdicts }: JudgedDraft): boolean => sortByEffect(verdicts).known.length > 0;

/** A source's words reach no reviewer outside its scope, even where the commitment has more readers. */
export const completionsBy = (draft: JudgedDraft) =>
  draft.completes.map((commitment) => {
    const isPersonal = draft.scope.kind === 'personal';
    return {
      ...proposalAbout(commitment, 'complete'),
      ...pick(draft, ['confidence', 'subject', 'subject_key']),
      ...pick(draft.provenance, ['session_id', 'source_id']),
      ...combine([{ ...commitment, flags: [] }, draft.evidenceMarks]),
      ...(isPersonal && { scope_id: draft.scope.id, scope: draft.scope.slug }),
      evidence: isPersonal || draft.scope.id === commitment.scope_id ? (draft.evidence ?? []) : [],
    };
  });
