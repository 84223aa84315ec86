// Types only: the schemas themselves stay out of the bundle.
import type * as contracts from '#contracts';
import type { Call, CallInput, CallOutput } from '#contracts';
import { type Query, request } from './http.js';

type Contracts = typeof contracts;
type CallName = { [Name in keyof Contracts]: Contracts[Name] extends Call ? Name : never }[keyof Contracts];
export type Input<Name extends CallName> = CallInput<Contracts[Name]>;
export type Output<Name extends CallName> = CallOutput<Contracts[Name]>;

export const API = '/api/v1';

/** Fields named in the path go there, and the rest in the query or the body. */
const route =
  <Name extends CallName>(method: 'GET' | 'POST' | 'PUT' | 'PATCH' | 'DELETE', template: string) =>
  (input: Input<Name>, options: { keepalive?: boolean } = {}) => {
    const fields = new Map(Object.entries(input));
    const path = template.replace(/:(\w+)/g, (_, name: string) => {
      const value = String(fields.get(name));
      fields.delete(name);
      return encodeURIComponent(value);
    });
    const rest = Object.fromEntries(fields);
    const payload = method === 'GET' || method === 'DELETE' ? { query: rest as Query } : { body: rest };
    return request<Output<Name>>(method, API + path, { ...payload, ...options });
  };

export const api = {
  getMe: route<'getMe'>('GET', '/me'),
  updateMe: route<'updateMe'>('PATCH', '/me'),

  listCandidates: route<'listCandidates'>('GET', '/memory-candidates'),
  getCandidate: route<'getCandidate'>('GET', '/memory-candidates/:id'),
  approveCandidate: route<'approveCandidate'>('POST', '/memory-candidates/:id/approve'),
  reviewCandidates: route<'reviewCandidates'>('POST', '/memory-candidates/review'),

  remember: route<'remember'>('POST', '/memories'),
  search: route<'search'>('POST', '/search'),
  listMemories: route<'listMemories'>('GET', '/memories'),
  getMemory: route<'getMemory'>('GET', '/memories/:id'),
  editMemory: route<'editMemory'>('PATCH', '/memories/:id'),
  eraseMemory: route<'eraseMemory'>('DELETE', '/memories/:id'),
  hideMemory: route<'hideMemory'>('POST', '/memories/:id/hide'),
  restoreMemory: route<'restoreMemory'>('POST', '/memories/:id/restore'),
  completeMemory: route<'completeMemory'>('POST', '/memories/:id/complete'),
  clearFlag: route<'clearFlag'>('POST', '/memories/:id/clear-flag'),
  getHistory: route<'getHistory'>('GET', '/memories/:id/history'),
  listRecalls: route<'listRecalls'>('GET', '/memories/:id/recalls'),

  listSources: route<'listSources'>('GET', '/sources'),
  uploadSource(file: File, scope: string) {
    const body = new FormData();
    body.set('scope', scope);
    body.set('file', file);
    return request<Output<'submitSource'>>('POST', `${API}/sources`, { body });
  },

  listConflicts: route<'listConflicts'>('GET', '/conflicts'),
  resolveConflict: route<'resolveConflict'>('POST', '/conflicts/:id/resolve'),
  retract: route<'retract'>('POST', '/retractions'),

  getBrief: route<'getBrief'>('GET', '/scopes/:slug/brief'),
  getHandoff: route<'getHandoff'>('GET', '/scopes/:slug/handoff'),
  getCampaignHistory: route<'getCampaignHistory'>('GET', '/scopes/:slug/campaign-history'),

  listKeys: route<'listKeys'>('GET', '/keys'),
  issueKey: route<'issueKey'>('POST', '/keys'),
  revokeKey: route<'revokeKey'>('DELETE', '/keys/:id'),

  listPeople: route<'listPeople'>('GET', '/people'),
  addPerson: route<'addPerson'>('POST', '/people'),
  updatePerson: route<'updatePerson'>('PATCH', '/people/:id'),
  removePerson: route<'removePerson'>('DELETE', '/people/:id'),
  createScope: route<'createScope'>('POST', '/scopes'),
  listGrants: route<'listGrants'>('GET', '/scopes/:slug/grants'),
  setGrant: route<'setGrant'>('PUT', '/scopes/:slug/grants/:person_id'),
  removeGrant: route<'removeGrant'>('DELETE', '/scopes/:slug/grants/:person_id'),

  listAudit: route<'listAudit'>('GET', '/audit'),
  verifyAudit: route<'verifyAudit'>('GET', '/audit/verify'),
  getOverview: route<'getOverview'>('GET', '/overview'),
  getStatus: route<'getStatus'>('GET', '/status'),
};
