import { Injectable } from '@nestjs/common';
import { Calls, Outbox, type NewEvent } from '#bus';
import { checkTexts, Flag, Verdict, VouchError, type CallInput, type MemoryRow } from '#contracts';
import { actorOf, highest, type Caller } from '#policy';
import { accepted, mapAccepted, required, WorkspaceTransaction, type Attempt } from '../../shared/index.js';

export type Marks = Pick<Verdict, 'flags' | 'sensitivity'> & Pick<MemoryRow, 'clean_scan'>;

export const CONFIDENTIAL: Marks = { flags: ['confidential'], sensitivity: 'internal' };

const CLEAN: Verdict = { refusal: null, flags: [], sensitivity: 'open' };

export const combine = (all: Marks[]): Marks => ({
  flags: Flag.options.filter((flag) => all.some(({ flags }) => flags.includes(flag))),
  sensitivity: highest(all.map(({ sensitivity }) => sensitivity)),
});

export function logFlags(tx: WorkspaceTransaction, marked: Marks & { id: string }, earlier: Flag[] = []) {
  const { id, flags, sensitivity } = marked;
  if (flags.some((flag) => !earlier.includes(flag))) tx.emit('guardrail.flagged', id, { flags, sensitivity });
}

type TextToCheck = CallInput<typeof checkTexts>['texts'][number];

/** Every text that governance stores passes here first. With guardrails down, nothing is stored. */
@Injectable()
export class TextChecker {
  constructor(
    private readonly calls: Calls,
    private readonly outbox: Outbox,
  ) {}

  /** Each item with its marks by field, or the refusal of its first refused field. Refusals are logged. */
  async check<Item extends object, Field extends string>(
    caller: Caller,
    items: Attempt<Item>[],
    textsOf: (item: Item) => Record<Field, TextToCheck>,
  ): Promise<Attempt<{ item: Item; marks: Record<Field, Marks> }>[]> {
    const asked = mapAccepted(items, (item) => ({
      item,
      fields: Object.entries<TextToCheck>(textsOf(item)),
    }));
    const texts = accepted(asked)
      .flatMap(({ fields }) => fields.map(([, text]) => text))
      .filter(({ text, kind }) => kind !== 'fragment' || text.trim());
    const verdicts = accepted(asked).length > 0 ? (await this.calls.ask(checkTexts, { texts })).verdicts : [];
    const verdictOn = new Map(texts.map((text, index) => [text, required(verdicts[index])]));

    const refusals: NewEvent[] = [];
    const about = { workspace: caller.workspace, actor: actorOf(caller), targetId: null };
    const results = mapAccepted(asked, ({ item, fields }) => {
      const marks = fields.map(([field, text]) => [field, verdictOn.get(text) ?? CLEAN] as const);
      for (const [field, { refusal }] of marks) {
        if (!refusal) continue;
        refusals.push({ ...about, name: 'guardrail.refused', data: { code: refusal.code, field } });
        throw new VouchError(refusal.code, `${field}: ${refusal.reason}`.replace(/\.?$/, '.'));
      }
      return { item, marks: Object.fromEntries<Marks>(marks) as Record<Field, Marks> };
    });
    await this.outbox.record(refusals);
    return results;
  }
}
