import { randomUUID } from 'node:crypto';
import type { Access, Key, Person, Role, Scope, ScopeKind, SignedIn, Status } from '#contracts';
import { eventually } from './eventually.js';

export const PASSWORD = 'a password for tests';

export interface Answer<Body = unknown> {
  status: number;
  /** Parsed when it is JSON, else the text. */
  body: Body;
  headers: Headers;
}

type Fields = Record<string, unknown>;
type HeaderFields = Record<string, string>;

function verbs(send: (method: string, path: string, body?: unknown) => Promise<unknown>) {
  const verb =
    (method: string) =>
    <Body = unknown>(path: string, body?: unknown) =>
      send(method, path, body) as Promise<Body>;
  return {
    get: verb('GET'),
    post: verb('POST'),
    put: verb('PUT'),
    patch: verb('PATCH'),
    delete: verb('DELETE'),
  };
}

/** One credential's view of the REST API. Paths are relative to /api/v1. */
export class Client {
  /** The same verbs for steps that must succeed: they give the body, and throw on any other status than 2xx. */
  readonly ok = verbs(async (method, path, sent) => {
    const { status, body } = await this.request(method, path, sent);
    if (status >= 300) throw new Error(`${method} ${path} answered ${status}: ${JSON.stringify(body)}`);
    return body;
  });

  constructor(
    readonly url: string,
    readonly token?: string,
  ) {}

  /** Text, bytes and FormData are sent as they are, and anything else as JSON. */
  async request<Body = unknown>(method: string, path: string, body?: unknown, headers: HeaderFields = {}) {
    const isRaw = typeof body === 'string' || body instanceof Uint8Array || body instanceof FormData;
    const sent = new Headers(headers);
    if (this.token && !sent.has('authorization')) sent.set('authorization', `Bearer ${this.token}`);
    if (body !== undefined && !(body instanceof FormData) && !sent.has('content-type')) {
      sent.set('content-type', 'application/json');
    }
    const response = await fetch(`${this.url}/api/v1${path}`, {
      method,
      headers: sent,
      body: isRaw ? body : JSON.stringify(body),
    });
    const text = await response.text();
    const isJson = text !== '' && /[/+]json\b/.test(response.headers.get('content-type') ?? '');
    const answer = {
      status: response.status,
      body: isJson ? JSON.parse(text) : text,
      headers: response.headers,
    };
    return answer as Answer<Body>;
  }

  get<Body = unknown>(path: string, headers?: HeaderFields) {
    return this.request<Body>('GET', path, undefined, headers);
  }

  post<Body = unknown>(path: string, body?: unknown, headers?: HeaderFields) {
    return this.request<Body>('POST', path, body, headers);
  }

  put<Body = unknown>(path: string, body?: unknown, headers?: HeaderFields) {
    return this.request<Body>('PUT', path, body, headers);
  }

  patch<Body = unknown>(path: string, body?: unknown, headers?: HeaderFields) {
    return this.request<Body>('PATCH', path, body, headers);
  }

  delete<Body = unknown>(path: string, headers?: HeaderFields) {
    return this.request<Body>('DELETE', path, undefined, headers);
  }

  /** Every item of a list, across its pages. */
  async all<Item = unknown>(path: string): Promise<Item[]> {
    const items: Item[] = [];
    const first = `${path}${path.includes('?') ? '&' : '?'}limit=200`;
    for (let next: string | null = first; next;) {
      const page: { items: Item[]; next_cursor: string | null } = await this.ok.get(next);
      items.push(...page.items);
      next = page.next_cursor && `${first}&cursor=${encodeURIComponent(page.next_cursor)}`;
    }
    return items;
  }

  /** Waits until the workspace has no work in progress. */
  idle(timeoutMs?: number): Promise<Status> {
    return eventually(async () => {
      const status = await this.ok.get<Status>('/status');
      if (!status.idle) throw new Error(`The workspace is not idle: ${JSON.stringify(status)}`);
      return status;
    }, timeoutMs);
  }
}

export type KeyClient = Client & { id: string; name: string; secret: string };

export class PersonClient extends Client {
  readonly id: string;
  readonly email: string;
  readonly name: string;
  readonly personalScope: string;

  constructor(url: string, { token, person }: SignedIn) {
    super(url, token);
    this.id = person.id;
    this.email = person.email;
    this.name = person.name;
    this.personalScope = person.personal_scope;
  }

  async issueKey(fields: Fields = {}): Promise<KeyClient> {
    const { id, name, secret } = await this.ok.post<Key & { secret: string }>('/keys', {
      name: 'Assistant',
      ...fields,
    });
    return Object.assign(new Client(this.url, secret), { id, name, secret });
  }
}

/** A workspace's owner, signed in. */
export class Workspace extends PersonClient {
  constructor(
    url: string,
    signedIn: SignedIn,
    readonly slug: string,
  ) {
    super(url, signedIn);
  }

  async addPerson(role: Role, fields: Fields = {}): Promise<PersonClient> {
    const handle = `${role}-${randomUUID().slice(0, 8)}`;
    const person = { email: `${handle}@example.com`, name: handle, role, password: PASSWORD, ...fields };
    await this.ok.post<Person>('/people', person);
    return new PersonClient(this.url, await signIn(this.url, this.slug, person.email, person.password));
  }

  addScope(slug: string, kind: ScopeKind = 'client'): Promise<Scope> {
    return this.ok.post('/scopes', { slug, kind });
  }

  async grant(scope: string, person: { id: string }, access: Access = 'write'): Promise<void> {
    await this.ok.put(`/scopes/${scope}/grants/${person.id}`, { access });
  }
}

export const signIn = (
  url: string,
  workspace: string,
  email: string,
  password = PASSWORD,
): Promise<SignedIn> => new Client(url).ok.post('/auth/sign-in', { email, password, workspace });

export async function createWorkspace(url: string, operatorToken: string, slug?: string): Promise<Workspace> {
  slug ??= `w-${randomUUID().slice(0, 13)}`;
  const owner = { email: `owner-${slug}@example.com`, name: 'Olive Owner', password: PASSWORD };
  await new Client(url, operatorToken).ok.post('/workspaces', { slug, owner });
  return new Workspace(url, await signIn(url, slug, owner.email), slug);
}
