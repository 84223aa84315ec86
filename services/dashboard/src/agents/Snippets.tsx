import { CodeTabs } from '../ui/CodeTabs.js';

function snippetsFor(secret: string) {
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
      where: 'Run this to make a first proposal.',
      code: [
        `curl ${location.origin}/api/v1/memory-candidates`,
        `-H "Authorization: Bearer ${secret}"`,
        `-H "Content-Type: application/json"`,
        `-d '{"content": "Our weekly planning call is on Tuesdays at 10:00."}'`,
      ].join(' \\\n  '),
    },
  ];
}

export function Snippets({ secret = 'YOUR_KEY' }: { secret?: string }) {
  return <CodeTabs snippets={snippetsFor(secret)} />;
}
