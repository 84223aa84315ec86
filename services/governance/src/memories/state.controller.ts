import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import {
  clearFlag,
  completeMemory,
  hideMemory,
  restoreMemory,
  VouchError,
  type Changed,
  type Proposed,
} from '#contracts';
import { Database } from '#platform';
import { requirePerson } from '#policy';
import { MemoryGuard } from '#recall';
import { at } from '../batch.js';
import { Ledger } from '../ledger.js';
import { HotTier } from './hot-tier.js';
import { guarded, showWritten, visibleMemory, writableMemory, written } from './record.js';
import { Retiring } from './retiring.js';
import { transition } from './transitions.js';

@Controller()
export class StateController {
  constructor(
    private readonly database: Database,
    private readonly guard: MemoryGuard,
    private readonly hotTier: HotTier,
    private readonly ledger: Ledger,
    private readonly retiring: Retiring,
  ) {}

  @Answers(hideMemory)
  hide(request: Asked<typeof hideMemory>): Promise<Changed | Proposed> {
    return this.retire(request, 'hide');
  }

  @Answers(completeMemory)
  complete(request: Asked<typeof completeMemory>): Promise<Changed | Proposed> {
    return this.retire(request, 'complete');
  }

  @Answers(restoreMemory)
  async restore(request: Asked<typeof restoreMemory>): Promise<Changed> {
    const { caller, input } = request;
    requirePerson(caller, 'restore a memory');
    const outcome = await this.ledger.write(request, async (change) => {
      const memory = await writableMemory(change.tx, caller, input.id);
      const crowdedOut = memory.tier === 'hot' && !(await this.hotTier.hasRoom(change, memory));
      return written(
        at(
          await transition(change, caller, [crowdedOut ? { ...memory, tier: 'warm' } : memory], 'restored'),
          0,
        ),
      );
    });
    return { status: 'restored', memory: await showWritten(this.database, caller, outcome) };
  }

  @Answers(clearFlag)
  async clearFlag(request: Asked<typeof clearFlag>): Promise<Changed> {
    const { caller, input } = request;
    requirePerson(caller, 'clear a flag');
    const outcome = await this.ledger.prepareAndWrite(request, async () => {
      // The flag may be one that only the scan at recall finds.
      const seen = at(
        (await this.guard.rescan([await writableMemory(this.database, caller, input.id)])).rows,
        0,
      );
      return async (change) => {
        const memory = await writableMemory(change.tx, caller, input.id);
        // What was edited in the meantime is not the text that this person cleared.
        if (memory.version !== seen.version)
          throw new VouchError('conflict', 'The memory has just changed. Read it again first.');
        return written(at(await transition(change, caller, [seen], 'cleared'), 0));
      };
    });
    return { status: 'cleared', memory: await showWritten(this.database, caller, outcome) };
  }

  private async retire(
    request: Asked<typeof hideMemory>,
    action: 'hide' | 'complete',
  ): Promise<Changed | Proposed> {
    const { caller, input } = request;
    const outcome = await this.ledger.prepareAndWrite(request, async () => {
      // The answer shows the memory, so a key must not reach one that only the scan at recall flags.
      if (caller.key) await guarded(this.guard, caller, await visibleMemory(this.database, caller, input.id));
      return (change) => this.retiring.apply(change, caller, input.id, action);
    });
    return this.retiring.present(caller, outcome);
  }
}
