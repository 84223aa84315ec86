import type { Scope } from '#contracts';
import { CodeTabs } from '../ui/CodeTabs.js';

/** A first request that a key is allowed to make. */
export interface Trial {
  purpose: string;
  route: string;
  body: object;
}

const proposal = (scope?: string): Trial => ({
  purpose: 'make a first proposal',
  route: 'memory-candidates',
  body: { content: 'Our weekly planning call is on Tuesdays at 10:00.', scope },
});

export function trialFor(covered: Scope[], isNarrowed: boolean): Trial {
  const writable = covered.find(({ access, kind }) => access === 'write' && kind !== 'publishable');
  if (writable) return proposal(isNarrowed ? writable.slug : undefined);
  const scopes = isNarrowed ? covered.map(({ slug }) => slug) : undefined;
  return { purpose: 'make a first search', route: 'search', body: { query: 'planning call', scopes } };
}

function snippetsFor(secret: string, trial: Trial) {
  const mcp = `${location.origin}/mcp`;
  const cursor = { mcpServers: { vouch: { url: mcp, headers: { Authorization: `Bearer ${secret}` } } } };
  return [
    {
      name: 'Claude Code',
      where: 'Run this in a terminal.',
      code: `claude mcp add --transport http vouch ${mcp} \\\n  --header "Authorization: Bearer ${secret}"`,
    },
    { name: 'Cursor', where: 'Add this to ~/.cursor/mcp.json.', code: JSON.stringify(cursor, null, 2) },
    {
      name: 'curl',
      where: `Run this to ${trial.purpose}.`,
      code: [
        `curl ${location.origin}/api/v1/${trial.route}`,
        `-H "Authorization: Bearer ${secret}"`,
        `-H "Content-Type: application/json"`,
        `-d '${JSON.stringify(trial.body)}'`,
      ].join(' \\\n  '),
    },
  ];
}

export function Snippets({ secret = 'YOUR_KEY', trial = proposal() }: { secret?: string; trial?: Trial }) {
  return <CodeTabs snippets={snippetsFor(secret, trial)} />;
}
