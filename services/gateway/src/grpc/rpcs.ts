import * as contracts from '#contracts';
import { isProblem, type Call, type CallOutput } from '#contracts';
import type { Fields } from '../relay/json.js';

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

const UNARY = [
  rpc(contracts.search),
  rpc(contracts.getContext),
  rpc(contracts.getBrief, { field: 'brief' }),
  rpc(contracts.getHandoff, { field: 'brief' }),
  rpc(contracts.getCampaignHistory, { field: 'brief' }),

  rpc(contracts.remember),
  rpc(contracts.rememberBatch, { toResponse: withProblems }),
  rpc(contracts.listMemories),
  rpc(contracts.getMemory, { field: 'memory' }),
  rpc(contracts.editMemory, {
    field: 'memory',
    toInput: ({ tags, ...edit }) => (tags ? { ...edit, tags: (tags as Fields).values ?? [] } : edit),
  }),
  rpc(contracts.eraseMemory),
  rpc(contracts.hideMemory),
  rpc(contracts.restoreMemory),
  rpc(contracts.completeMemory),
  rpc(contracts.clearFlag),
  rpc(contracts.getHistory),
  rpc(contracts.listRecalls),
  rpc(contracts.completeCommitment),

  rpc(contracts.propose),
  rpc(contracts.listCandidates),
  rpc(contracts.getCandidate, { field: 'candidate' }),
  rpc(contracts.approveCandidate),
  rpc(contracts.rejectCandidate),
  rpc(contracts.reviewCandidates, { toResponse: withProblems }),
  rpc(contracts.getOverview),

  rpc(contracts.submitSession, { field: 'source' }),
  rpc(contracts.submitSource, {
    toInput: ({ file, ...source }) =>
      file instanceof Buffer ? { ...source, content_base64: file.toString('base64') } : source,
  }),
  rpc(contracts.listSources),
  rpc(contracts.getSource, { field: 'source' }),

  rpc(contracts.signIn),
  rpc(contracts.signOut),
  rpc(contracts.getMe, { field: 'me' }),
  rpc(contracts.updateMe, {
    field: 'me',
    toInput: (request) => (request.active_client === '' ? { active_client: null } : request),
  }),
  rpc(contracts.listPeople),
  rpc(contracts.addPerson, { field: 'person' }),
  rpc(contracts.updatePerson, { field: 'person' }),
  rpc(contracts.removePerson),

  rpc(contracts.listScopes),
  rpc(contracts.createScope, { field: 'scope' }),
  rpc(contracts.listGrants),
  rpc(contracts.setGrant, { field: 'grant' }),
  rpc(contracts.removeGrant),
  rpc(contracts.listKeys),
  rpc(contracts.issueKey),
  rpc(contracts.revokeKey),

  rpc(contracts.listConflicts),
  rpc(contracts.resolveConflict, { field: 'conflict', toInput: (request) => ({ keep: [], ...request }) }),
  rpc(contracts.eraseSubject),
  rpc(contracts.retract),
  rpc(contracts.exportPage),
  rpc(contracts.importLines),
  rpc(contracts.listAudit),
  rpc(contracts.verifyAudit),
  rpc(contracts.getStatus),

  rpc(contracts.createWorkspace),
  rpc(contracts.listDeadLetters),
  rpc(contracts.replayDeadLetter),
];

export const RPCS = new Map(UNARY.map((one) => [rpcName(one.call), one]));
