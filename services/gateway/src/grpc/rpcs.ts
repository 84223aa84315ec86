import * as contracts from '#contracts';
import { isProblem, type Call, type CallOutput } from '#contracts';
import type { Fields } from '../relay/json.js';
import { ROUTES } from '../relay/routes.js';

/** A unary method. It has its call's name, and its messages have the call's fields unless said here. */
export interface Rpc<C extends Call = Call> {
  call: C;
  /** The response's one field, when the call answers with a whole resource. */
  field?: string;
  toInput?(request: Fields): Fields;
  toResponse?(answer: CallOutput<C>): object;
}

const rpc = <C extends Call>(call: C, shape: Omit<Rpc<C>, 'call'> = {}): Rpc => ({ call, ...shape });

const withProblems = ({ items }: { items: object[] }) => ({
  items: items.map((item) => (isProblem(item) ? { problem: item } : item)),
});

/** `get-context` is `GetContext`. */
export const rpcName = ({ name }: Call): string =>
  name.replace(/(?:^|-)(\w)/g, (_, letter: string) => letter.toUpperCase());

/** The methods whose messages differ from their call's input or output. */
const RESHAPED = [
  rpc(contracts.getBrief, { field: 'brief' }),
  rpc(contracts.getHandoff, { field: 'brief' }),
  rpc(contracts.getCampaignHistory, { field: 'brief' }),
  rpc(contracts.rememberBatch, { toResponse: withProblems }),
  rpc(contracts.getMemory, { field: 'memory' }),
  rpc(contracts.editMemory, {
    field: 'memory',
    toInput: ({ tags, ...edit }) => ({
      ...edit,
      ...(tags !== undefined && { tags: (tags as Fields).values ?? [] }),
      ...(edit.due_at === '' && { due_at: null }),
      ...(edit.expires_at === '' && { expires_at: null }),
    }),
  }),
  rpc(contracts.getCandidate, { field: 'candidate' }),
  rpc(contracts.reviewCandidates, { toResponse: withProblems }),
  rpc(contracts.submitSession, { field: 'source' }),
  rpc(contracts.submitSource, {
    toInput: ({ file, ...source }) =>
      file instanceof Buffer ? { ...source, content_base64: file.toString('base64') } : source,
  }),
  rpc(contracts.getSource, { field: 'source' }),
  rpc(contracts.getMe, { field: 'me' }),
  rpc(contracts.updateMe, {
    field: 'me',
    toInput: (request) => (request.active_client === '' ? { active_client: null } : request),
  }),
  rpc(contracts.addPerson, { field: 'person' }),
  rpc(contracts.updatePerson, { field: 'person' }),
  rpc(contracts.createScope, { field: 'scope' }),
  rpc(contracts.renameScope, { field: 'scope' }),
  rpc(contracts.setGrant, { field: 'grant' }),
  rpc(contracts.testWebhook, { field: 'delivery' }),
  rpc(contracts.resolveConflict, { field: 'conflict', toInput: (request) => ({ keep: [], ...request }) }),
];

export const RPCS = new Map(
  ROUTES.map(({ call }) => [rpcName(call), RESHAPED.find((one) => one.call === call) ?? { call }]),
);
