import { notFound } from '#contracts';
import { KeyEntity } from '../../entities/index.js';
import { Transactions, type RequestTo } from '../../shared/index.js';
import { managedBy, revokeKeys } from './keys.js';

export async function revokeKey(transactions: Transactions, request: RequestTo<'revokeKey'>) {
  const key = { ...managedBy(request.caller), id: request.input.id };
  await transactions.write(
    request,
    async (tx) => {
      if (!(await tx.manager.existsBy(KeyEntity, key))) throw notFound('key');
      await revokeKeys(tx, key);
    },
    'access',
  );
}
