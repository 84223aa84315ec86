import { Controller } from '@nestjs/common';
import { Answers, type Asked } from '#bus';
import { notFound, retract, VouchError, type CallOutput } from '#contracts';
import { raw, sql } from '#platform';
import { requireOwner } from '#policy';
import { KeyEntity } from '../access/entities.js';
import { Ledger } from '../ledger.js';
import { Quotas } from '../proposals/quotas.js';
import { rejectWhere } from '../proposals/rejecting.js';
import { cancel } from './cancellations.js';
import { Undoing } from './undoing.js';

@Controller()
export class RetractController {
  constructor(
    private readonly ledger: Ledger,
    private readonly quotas: Quotas,
    private readonly undoing: Undoing,
  ) {}

  @Answers(retract)
  retract(request: Asked<typeof retract>): Promise<CallOutput<typeof retract>> {
    const {
      caller,
      input: { key_id = null, session_id = null },
    } = request;
    requireOwner(caller, 'retract');
    const value = key_id ?? session_id;
    if (!value || (key_id && session_id))
      throw new VouchError('invalid_request', 'key_id, session_id: send exactly one of them.');
    const kind = key_id ? 'key' : 'session';
    const column = raw(`${kind}_id`);

    return this.ledger.write(request, async (change) => {
      const workspace_id = change.workspace.id;
      if (key_id && !(await change.tx.manager.existsBy(KeyEntity, { id: key_id, workspace_id })))
        throw notFound('key');
      const cancellation_id = await cancel(change, kind, value);
      const cancelled = await change.tx.count(sql`
        select count(*) from ingest.published_sources
        where workspace_id = ${workspace_id} and ${column} = ${value} and status in ('queued', 'extracting')
          and not exists (select from governance.filed_sources where source_id = id)`);
      const rejected = await rejectWhere(change, sql`${column} = ${value}`);
      await this.quotas.release(
        change,
        rejected.map((candidate) => candidate.key_id),
      );
      const undone = await this.undoing.undo(change, caller, { column: `origin_${kind}_id`, value });
      change.emit('origin.retracted', key_id ?? cancellation_id, { cancellation_id, key_id, session_id });
      return { ...undone, rejected: rejected.length, cancelled };
    });
  }
}
