import type { Priority, Relation } from '#contracts';
import { shareIn } from '../language/words.js';
import { type Entailment, type Models, similarity } from '../models.js';
import { clashOf } from './contradictions.js';
import { isSafeToMerge, mayBeParaphrases, readAlike } from './duplicates.js';
import { ownWords, type Pair, whereTheyDiffer, type Wording, wordingOf } from './wording.js';

export interface Inquiry {
  looking_for: 'duplicates' | 'any';
  priority: Priority;
}

const SURE_ENTAILMENT = 0.85;
/** Enough when the two differ only in grammar. */
const LIKELY_ENTAILMENT = 0.7;
const SURE_CONTRADICTION = 0.9;
const LIKELY_CONTRADICTION = 0.4;
/** "Email" and "phone calls" are this close, and exclude each other; "email" and "dark mode" are not. */
const ALTERNATIVES = 0.25;
/** The entailment model reads no further, and so would miss a difference beyond. */
const LONGEST_READ_BYTES = 640;

class PairJudge {
  constructor(
    private readonly one: Wording,
    private readonly other: Wording,
    private readonly models: Models,
    private readonly priority: Priority,
  ) {}

  async isDuplicate(): Promise<boolean> {
    const { one, other } = this;
    if (!isSafeToMerge(one, other)) return false;
    if (readAlike(one, other)) return true;
    if (!mayBeParaphrases(one, other)) return false;
    const sameTerms = one.terms.size === other.terms.size && shareIn(one.terms, other.terms) === 1;
    const least = sameTerms ? LIKELY_ENTAILMENT : SURE_ENTAILMENT;
    return (
      (await this.infer(one, other)).entailment >= least && (await this.infer(other, one)).entailment >= least
    );
  }

  async isContradiction(): Promise<boolean> {
    const { one, other } = this;
    const clash = clashOf(one, other);
    if (clash === 'figure' || clash === 'sign') return true;
    if (clash === null || !one.isEnglish || !other.isEnglish) return false;
    const [longer, shorter] = one.terms.size >= other.terms.size ? [one, other] : [other, one];
    const isLikeForLike = longer.terms.size - shorter.terms.size < 3;
    if (clash === 'replaced' && isLikeForLike && !(await this.areAlternatives())) return false;
    const forwards = (await this.infer(longer, shorter)).contradiction;
    if (forwards < LIKELY_CONTRADICTION) return false;
    // A short text says too little to contradict a much longer one, so only the one direction need be sure.
    if (forwards >= SURE_CONTRADICTION && !isLikeForLike) return true;
    const backwards = (await this.infer(shorter, longer)).contradiction;
    return Math.max(forwards, backwards) >= SURE_CONTRADICTION && backwards >= LIKELY_CONTRADICTION;
  }

  private async areAlternatives(): Promise<boolean> {
    const { one, other } = this;
    const differences = [
      ownWords(one.words, one, other).join(' '),
      ownWords(other.words, other, one).join(' '),
    ];
    const [mine, theirs] = await this.models.embed(differences, this.priority);
    return mine !== undefined && theirs !== undefined && similarity(mine, theirs) >= ALTERNATIVES;
  }

  private async infer(premise: Wording, hypothesis: Wording): Promise<Entailment> {
    const [answer] = await this.models.entail(
      [{ premise: premise.text, hypothesis: hypothesis.text }],
      this.priority,
    );
    if (!answer) throw new Error('The entailment model gave no answer.');
    return answer;
  }
}

function sidesOf(pair: Pair): [Wording, Wording] | null {
  const { earlier, later } = whereTheyDiffer(pair);
  const isReadable = [earlier, later].every((text) => Buffer.byteLength(text) <= LONGEST_READ_BYTES);
  return isReadable ? [wordingOf(earlier), wordingOf(later)] : null;
}

export function mayMerge(pair: Pair): boolean {
  const sides = sidesOf(pair);
  return sides !== null && isSafeToMerge(...sides);
}

/** Plain comparison settles most pairs. The models are asked only about the rest. */
export async function judgeLocally(
  pair: Pair,
  { looking_for, priority }: Inquiry,
  models: Models,
): Promise<Relation> {
  const sides = sidesOf(pair);
  if (!sides) return 'distinct';
  const judge = new PairJudge(...sides, models, priority);
  if (await judge.isDuplicate()) return 'duplicate';
  return looking_for === 'any' && (await judge.isContradiction()) ? 'contradiction' : 'distinct';
}
