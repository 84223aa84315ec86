// Random histories in two workspaces, with every read compared with a model that shares no code with the policy.
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { found, ids } from './steps.js';

const SCOPES = ['general', 'publishable', 'acme', 'globex'];
const ROLES = ['owner', 'editor', 'va', 'viewer'];
const MARKS = { open: '', sensitive: ', says pat@example.com', internal: ', which is confidential' };

async function newWorld() {
  const owner = await newWorkspace();
  for (const slug of ['acme', 'globex']) await owner.addScope(slug);
  const people = [];
  for (const role of ROLES)
    people.push({ role, grants: {}, client: role === 'owner' ? owner : await owner.addPerson(role) });
  const keyFor = async (person, key) => ({
    person,
    key,
    client: await owner.issueKey({ ...key, person_id: person.client.id }),
  });
  const callers = [
    ...people.map((person) => ({ person, client: person.client })),
    await keyFor(people[0], { scopes: ['general', 'acme'], max_sensitivity: 'open' }),
    await keyFor(people[1], { trusted: true }),
    await keyFor(people[1], {}),
    await keyFor(people[2], {}),
  ];
  return { owner, people, callers, memories: [], proposals: [] };
}

function accessOf({ person, key }, scope) {
  if (key?.scopes && !key.scopes.includes(scope)) return undefined;
  const byDefault = { general: 'write', publishable: 'read' }[scope];
  const access =
    person.role === 'owner' || byDefault === 'write' ? 'write' : (person.grants[scope] ?? byDefault);
  return access && (person.role === 'viewer' || (key && scope === 'publishable')) ? 'read' : access;
}
const isCleared = ({ person, key }, { sensitivity }) =>
  sensitivity === 'open' || (['owner', 'editor'].includes(person.role) && !key?.max_sensitivity);
const reads = (caller, memory) => Boolean(accessOf(caller, memory.scope)) && isCleared(caller, memory);
const reviews = (caller, proposal) =>
  !caller.key &&
  (proposal.by.person === caller.person ||
    (accessOf(caller, proposal.scope) === 'write' && isCleared(caller, proposal)));
const writeRefusal = (caller, scope) =>
  ({ write: undefined, read: 403 })[accessOf(caller, scope)] ?? (accessOf(caller, scope) ? undefined : 404);
const pick = (items, index) => items[index % items.length];

let notes = 0;
const STEPS = {
  async write(world, caller, { scope, sensitivity }) {
    const content = `Lighthouse entry ${++notes}${MARKS[sensitivity]}`;
    const { status, body } = await caller.client.post('/memories', { content, scope, quick: true });
    expect(status).toBe(
      caller.revoked ? 401 : (writeRefusal(caller, scope) ?? (caller.key && !caller.key.trusted ? 202 : 201)),
    );
    if (status === 201) world.memories.push({ id: body.memory.id, scope, sensitivity, current: true });
    if (status === 202)
      world.proposals.push({ id: body.candidate.id, scope, sensitivity, by: caller, waiting: true });
  },

  async review(world, caller, { target, approves, scope }) {
    const proposal = pick(world.proposals, target);
    if (!proposal) return;
    const { status, body } = await caller.client.post(
      `/memory-candidates/${proposal.id}/${approves ? 'approve' : 'reject'}`,
      approves ? { scope } : {},
    );
    const allowed = proposal.waiting ? (approves && writeRefusal(caller, scope)) || 200 : 409;
    expect(status).toBe(caller.revoked ? 401 : caller.key ? 403 : reviews(caller, proposal) ? allowed : 404);
    if (status !== 200) return;
    proposal.waiting = false;
    if (approves)
      world.memories.push({ id: body.memory.id, scope, sensitivity: proposal.sensitivity, current: true });
  },

  async hide(world, caller, { target }) {
    // Half of the attempts are at something readable, or few would ever succeed.
    const memory = pick(
      world.memories.filter((one) => target % 2 === 0 || reads(caller, one)),
      target >> 1,
    );
    if (!memory || (caller.key && !caller.key.trusted)) return;
    const { status } = await caller.client.post(`/memories/${memory.id}/hide`);
    expect(status).toBe(
      caller.revoked ? 401 : reads(caller, memory) ? (writeRefusal(caller, memory.scope) ?? 200) : 404,
    );
    if (status === 200) memory.current = false;
  },

  async grant({ owner }, { person }, { scope, access }) {
    if (access) await owner.grant(scope, person.client, access);
    else await owner.ok.delete(`/scopes/${scope}/grants/${person.client.id}`);
    person.grants[scope] = access;
  },

  async changeRole({ owner }, { person }, { role }) {
    if (person.client === owner) return;
    await owner.ok.patch(`/people/${person.client.id}`, { role });
    person.role = role;
  },

  async revoke({ owner }, caller) {
    if (!caller.key) return;
    await owner.ok.delete(`/keys/${caller.client.id}`);
    caller.revoked = true;
  },
};

async function compareReads(world, caller, elsewhere, target) {
  const { client } = caller;
  if (caller.revoked) return expect((await client.post('/search', {})).status).toBe(401);
  const recallable = ids(world.memories.filter((memory) => memory.current && reads(caller, memory))).sort();
  const scopes = SCOPES.filter((scope) => accessOf(caller, scope));
  expect(ids(await client.all('/memories')).sort()).toEqual(recallable);
  expect(ids(await found(client, { query: 'lighthouse entry', scopes, limit: 200 })).sort()).toEqual(
    recallable,
  );

  const inbox = world.proposals.filter((proposal) =>
    caller.key ? proposal.by === caller : proposal.waiting && reviews(caller, proposal),
  );
  expect(ids(await client.all('/memory-candidates')).sort()).toEqual(ids(inbox).sort());
  const [own, foreign] = [pick(world.memories, target), pick(elsewhere.memories, target)];
  if (own) expect((await client.get(`/memories/${own.id}`)).status).toBe(reads(caller, own) ? 200 : 404);
  if (foreign) expect((await client.get(`/memories/${foreign.id}`)).status).toBe(404);
}

const weights = { write: 10, review: 7, grant: 5, hide: 4, changeRole: 1, revoke: 1 };
const step = fc.record({
  name: fc.oneof(
    ...Object.entries(weights).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight })),
  ),
  world: fc.nat(1),
  actor: fc.nat(7),
  reader: fc.nat(7),
  target: fc.nat(1000),
  scope: fc.constantFrom('general', ...SCOPES),
  sensitivity: fc.constantFrom(...Object.keys(MARKS)),
  access: fc.constantFrom('read', 'write', undefined),
  role: fc.constantFrom(...ROLES.slice(1)),
  approves: fc.boolean(),
});

it('A1 A2 A3 A6 P1 P3 M2 shows each caller what the model allows, and nothing else', async () => {
  const reached = { memories: 0, reviewed: 0, hidden: 0 };
  await fc.assert(
    fc.asyncProperty(fc.noBias(fc.array(step, { minLength: 120, maxLength: 120 })), async (steps) => {
      const worlds = [await newWorld(), await newWorld()];
      for (const next of steps) {
        const [world, elsewhere] = next.world ? worlds : worlds.toReversed();
        await STEPS[next.name](world, world.callers[next.actor], next);
        await compareReads(world, world.callers[next.reader], elsewhere, next.target);
      }
      for (const [index, world] of worlds.entries()) {
        await world.owner.idle();
        for (const caller of world.callers) await compareReads(world, caller, worlds[1 - index], 0);
        reached.memories += world.memories.length;
        reached.hidden += world.memories.filter(({ current }) => !current).length;
        reached.reviewed += world.proposals.filter(({ waiting }) => !waiting).length;
      }
    }),
    { seed: 20_261_225, numRuns: 2, endOnFailure: true },
  );
  expect(Math.min(...Object.values(reached)), JSON.stringify(reached)).toBeGreaterThan(1);
});
