import { Brackets, type FindOptionsWhere } from 'typeorm';
import { inboxOf, type Caller } from '#policy';
import { ProposalEntity } from '../../entities/index.js';
import { readableIn } from '../../memories/record/index.js';
import type { Reader } from '../../shared/index.js';
import { selectProposals } from '../proposals/index.js';

export function selectInbox(reader: Reader, caller: Caller, where: FindOptionsWhere<ProposalEntity>) {
  const { keyId, personId, reach } = inboxOf(caller);
  const inbox = keyId ? { key_id: keyId } : [{ person_id: personId }, readableIn(reach)];
  return selectProposals(reader, caller, where).andWhere(new Brackets((query) => query.where(inbox)));
}
