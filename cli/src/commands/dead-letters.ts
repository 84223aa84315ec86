import { VouchError, type DeadLetter, type Vouch } from '#client';
import { connect, serverUrl } from '../client/credentials.js';
import { print, table, type Printing } from '../client/output.js';

function asOperator(): Vouch {
  const token = process.env.VOUCH_OPERATOR_TOKEN;
  if (!token)
    throw new VouchError('unauthenticated', "Set VOUCH_OPERATOR_TOKEN to the server's operator token.");
  return connect({ url: serverUrl(), token });
}

export async function list(options: Printing): Promise<void> {
  const items: DeadLetter[] = [];
  for await (const letter of asOperator().listDeadLetters({ limit: 200 })) items.push(letter);
  const rows = items.map((letter) => [
    letter.id,
    letter.workspace ?? '-',
    letter.type,
    letter.service,
    letter.replayable ? 'yes' : 'no',
    letter.reason,
  ]);
  const text = table([['ID', 'WORKSPACE', 'TYPE', 'SERVICE', 'REPLAYABLE', 'REASON'], ...rows]);
  print(options, { items }, items.length > 0 ? text : 'No dead letters.');
}

export async function replay(options: Printing, id: string): Promise<void> {
  print(options, await asOperator().replayDeadLetter({ id }), 'Handed back to its service.');
}
