import { Injectable } from '@nestjs/common';
import { Calls, Outbox, type NewEvent } from '#bus';
import { checkTexts, Flag, VouchError, type TextKind, type Verdict } from '#contracts';
import { actorOf, highest, type Caller } from '#policy';
import { at, type Attempt } from '../batch.js';
import type { Change } from '../ledger.js';

export type Marks = Pick<Verdict, 'flags' | 'sensitivity'>;

export const CONFIDENTIAL: Marks = { flags: ['confidential'], sensitivity: 'internal' };

const CLEAN: Verdict = { refusal: null, flags: [], sensitivity: 'open' };

export const combine = (all: Marks[]): Marks => ({
  flags: Flag.options.filter((flag) => all.some(({ flags }) => flags.includes(flag))),
  sensitivity: highest(all.map(({ sensitivity }) => sensitivity)),
});

export function logFlags(
  change: Change,
  { id, flags, sensitivity }: Marks & { id: string },
  earlier: Flag[] = [],
): void {
  if (flags.some((flag) => !earlier.includes(flag)))
    change.emit('guardrail.flagged', id, { flags, sensitivity });
}

export interface Screened {
  text: string;
  kind: TextKind;
}

/** Every text that governance stores passes here first. With guardrails down, nothing is stored. */
@Injectable()
export class Screening {
  constructor(
    private readonly calls: Calls,
    private readonly outbox: Outbox,
  ) {}

  /** Each item's marks by field, or the refusal of its first refused field. Refusals are logged. */
  async check<Field extends string>(
    caller: Caller,
    items: Record<Field, Screened>[],
  ): Promise<Attempt<Record<Field, Marks>>[]> {
    const texts = items
      .flatMap((item) => Object.values<Screened>(item))
      .filter(({ text, kind }) => kind !== 'fragment' || text.trim());
    const { verdicts } = await this.calls.ask(checkTexts, { texts });
    const verdictOn = new Map(texts.map((text, index) => [text, at(verdicts, index)]));

    const refusals: NewEvent[] = [];
    const results = items.map((item) => {
      const marks = Object.entries<Screened>(item).map(
        ([field, text]) => [field, verdictOn.get(text) ?? CLEAN] as const,
      );
      for (const [field, { refusal }] of marks) {
        if (!refusal) continue;
        const data = { code: refusal.code, field };
        refusals.push({
          name: 'guardrail.refused',
          workspace: caller.workspace,
          actor: actorOf(caller),
          targetId: null,
          data,
        });
        return new VouchError(refusal.code, `${field}: ${refusal.reason}`.replace(/\.?$/, '.')).toProblem();
      }
      return Object.fromEntries<Marks>(marks) as Record<Field, Marks>;
    });
    await this.outbox.record(refusals);
    return results;
  }
}
