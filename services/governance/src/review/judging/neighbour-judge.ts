import { Injectable } from '@nestjs/common';
import { Calls } from '#bus';
import {
  findNeighbours,
  judgePairs,
  LONG_DEADLINE_MS,
  verdictsOf,
  type MemoryRow,
  type PairVerdict,
} from '#contracts';
import { Database } from '#platform';
import { maySee, narrowedTo, type Caller } from '#policy';
import { memoriesById } from '../../memories/record/index.js';
import { required, zip } from '../../shared/index.js';
import { holdsWithin, isAbout, whereKnown, type Placed, type Verdict } from '../proposals/index.js';

const NEIGHBOURS = 3;
/** Low enough for "lives in Leeds" and "moved to Bristol". Below it, most changes that the judge finds are false. */
const LEAST_SIMILARITY = 0.38;
const PAIRS_PER_CALL = 16;

/** A proposal, or a draft of one, with the verdicts that it has already. */
export interface Claim extends Placed {
  content: string;
  verdicts: Verdict[];
}

export interface Judged<Judgeable extends Claim> {
  claim: Judgeable;
  memory: MemoryRow;
  verdict: PairVerdict;
}

/** Asks what claims do to the nearest open memories that a caller can see. No pair is asked about twice. */
@Injectable()
export class NeighbourJudge {
  constructor(
    private readonly calls: Calls,
    private readonly database: Database,
  ) {}

  async run<Judgeable extends Claim>(caller: Caller, claims: Judgeable[]): Promise<Judged<Judgeable>[]> {
    const pairs = claims.length > 0 ? await this.unjudgedPairs(caller, claims) : [];
    const judged: Judged<Judgeable>[] = [];
    while (pairs.length > 0) {
      const asked = pairs.splice(0, PAIRS_PER_CALL);
      const answer = await this.calls.ask(
        judgePairs,
        {
          workspace_id: caller.workspace.id,
          pairs: asked.map(({ claim, memory }) => ({ earlier: memory.content, later: claim.content })),
          looking_for: 'any',
          priority: 'background',
        },
        { deadlineMs: LONG_DEADLINE_MS },
      );
      for (const [pair, verdict] of zip(asked, verdictsOf(answer)))
        judged.push({ ...pair, verdict: required(verdict) });
    }
    return judged;
  }

  /** The claims that may have one of these memories among their nearest. Only the memories' own scopes are searched. */
  async nearTo<Judgeable extends Claim>(
    caller: Caller,
    claims: Judgeable[],
    memories: MemoryRow[],
  ): Promise<Judgeable[]> {
    const narrowed = narrowedTo(caller, memories);
    const inReach = claims.filter((claim) => whereKnown(narrowed, claim).scope_ids.length > 0);
    if (inReach.length === 0) return [];
    const ids = new Set(memories.map(({ id }) => id));
    const neighbours = await this.neighboursOf(narrowed, inReach);
    return inReach.filter((_, at) => neighbours[at]?.some(({ memory_id }) => ids.has(memory_id)));
  }

  private async neighboursOf(caller: Caller, claims: Claim[]) {
    const { sensitivities, workspace } = caller;
    const probes = claims.map((claim) => ({
      ...whereKnown(caller, claim),
      text: claim.content,
      sensitivities,
    }));
    const { neighbours } = await this.calls.ask(
      findNeighbours,
      // The index also holds commitments that are done, which must not take the places of open memories.
      { workspace_id: workspace.id, probes, limit: 2 * NEIGHBOURS, min_similarity: LEAST_SIMILARITY },
      { deadlineMs: LONG_DEADLINE_MS },
    );
    return neighbours;
  }

  private async unjudgedPairs<Judgeable extends Claim>(caller: Caller, claims: Judgeable[]) {
    const neighbours = await this.neighboursOf(caller, claims);
    const ids = neighbours.flat().map(({ memory_id }) => memory_id);
    const memories = await memoriesById(this.database, ids);
    return [...zip(claims, neighbours)].flatMap(([claim, hits = []]) => {
      const area = whereKnown(caller, claim);
      return hits
        .flatMap(({ memory_id }) => memories.get(memory_id) ?? [])
        .filter((memory) => maySee(caller, memory) && holdsWithin(area, memory))
        .slice(0, NEIGHBOURS)
        .filter((memory) => !claim.verdicts.some((verdict) => isAbout(verdict, memory)))
        .map((memory) => ({ claim, memory }));
    });
  }
}
