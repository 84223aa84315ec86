import { describe, expect, it } from 'vitest';
import { newWorkspace } from '../../testing/e2e/index.js';
import { approve, contents, propose, refusal, remember, session } from '../governance/steps.js';

const MARKED = 'Not for the client: our margin is 60 percent';
const MARKING = 'Keep all of this between us.';
const general = { scope: 'general' };
const handoffOf = async (owner) => (await owner.ok.get('/scopes/general/handoff')).markdown;

describe('a sensitivity', () => {
  it('G4 keeps a note out of the handoff until it is lowered, which clears its flags for good', async () => {
    const owner = await newWorkspace();
    const { id, flags } = await remember(owner, `${MARKED}, ask dana@client.example`, {
      ...general,
      type: 'decision',
    });
    const edit = (fields) => owner.ok.patch(`/memories/${id}`, fields);
    expect(flags).toEqual(['pii', 'confidential']);
    expect(await handoffOf(owner)).not.toContain('margin');
    expect((await owner.ok.get('/scopes/general/brief')).markdown).toContain('; internal)');

    expect((await edit({ sensitivity: 'sensitive' })).flags).toEqual(['pii']);
    expect(await owner.all('/memories?flag=confidential')).toEqual([]);
    expect(await owner.all('/memories?flag=confidential&flag=pii')).toHaveLength(1);
    await edit({ sensitivity: 'open' });
    expect(await edit({ tags: ['pricing'] })).toMatchObject({ sensitivity: 'open', flags: [] });
    expect(await handoffOf(owner)).toContain('margin');

    const elsewhere = await newWorkspace();
    await elsewhere.ok.post('/import', await owner.ok.get('/export'));
    expect(await elsewhere.all('/memories')).toMatchObject([{ sensitivity: 'open', flags: [] }]);
    expect(await edit({ content: `${MARKED} now` })).toMatchObject({
      sensitivity: 'internal',
      flags: ['confidential'],
    });
  });

  it('G4 of a call is explained by a quote, and an owner lowers it for one proposal', async () => {
    const owner = await newWorkspace();
    const lines = [
      `Good morning. ${MARKING}`,
      'We decided to move the Pellam launch to 9 May.',
      'We decided to hire two designers in Porto.',
    ];
    await owner.ok.post('/sessions', session('call', lines));
    await owner.idle();
    const all = await owner.all('/memory-candidates');
    const [launch, hiring] = ['Pellam', 'Porto'].map((word) =>
      all.find(({ content }) => content.includes(word)),
    );
    expect(launch.evidence.at(-1)).toEqual({ quote: MARKING, speaker: 'Priya', turn: 0 });
    expect((await approve(owner, launch, { ...general, sensitivity: 'open' })).memory).toMatchObject({
      sensitivity: 'open',
      flags: [],
    });
    expect((await approve(owner, hiring, general)).memory.sensitivity).toBe('internal');
    expect(await handoffOf(owner)).toContain('Pellam');
    expect(await handoffOf(owner)).not.toContain('Porto');
  });

  it('G4 is lowered by an editor at review', async () => {
    const owner = await newWorkspace();
    const proposal = await propose(await owner.issueKey(), MARKED, general);
    const { memory } = await approve(await owner.addPerson('editor'), proposal, { sensitivity: 'open' });
    expect([proposal.sensitivity, memory.sensitivity, memory.flags]).toEqual(['internal', 'open', []]);
  });

  it('G4 is not lowered by a VA at review', async () => {
    const va = await (await newWorkspace()).addPerson('va');
    const { id } = await propose(await va.issueKey(), MARKED);
    expect(refusal(await va.post(`/memory-candidates/${id}/approve`, { sensitivity: 'open' }))).toBe(
      '403 forbidden',
    );
    expect(contents(await va.all('/memory-candidates'))).toEqual([MARKED]);
  });

  it('M4 hides hot memories from the limit of one who cannot read them', async () => {
    const owner = await newWorkspace();
    const va = await owner.addPerson('va');
    await owner.addScope('acme');
    await owner.grant('acme', va);
    const hot = (content) => ({ content, scope: 'acme', tier: 'hot', quick: true });
    await owner.ok.post('/memories/batch', {
      items: Array.from({ length: 20 }, (_, at) => hot(`Confidential: rate ${at}`)),
    });
    expect(refusal(await owner.post('/memories', hot('One more')))).toBe('429 quota_exceeded');
    expect((await va.post('/memories', hot('Invoices go out on Fridays'))).status).toBe(201);
  });
});

it("U3 shows a VA the names of her own sessions, and not of other people's", async () => {
  const owner = await newWorkspace();
  const va = await owner.addPerson('va');
  await owner.addScope('acme');
  await owner.grant('acme', va);
  const { id } = await remember(owner, 'The Pellam launch is on 9 May', { scope: 'acme' });
  const search = { query: 'Pellam launch', scopes: ['acme'] };
  await owner.ok.post('/search', { ...search, session_id: 'replacing-the-va' });
  await va.ok.post('/search', { ...search, session_id: 'hers' });
  await owner.idle();
  const sessions = async (person) =>
    (await person.all(`/memories/${id}/recalls`)).map(({ session_id }) => session_id);
  expect([await sessions(va), await sessions(owner)]).toEqual([
    ['hers', null],
    ['hers', 'replacing-the-va'],
  ]);
});
