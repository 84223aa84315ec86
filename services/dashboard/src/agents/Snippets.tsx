import { Code, Group, Stack, Tabs, Text } from '@mantine/core';
import { Copy } from '../ui/Copy.js';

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
  const snippets = snippetsFor(secret);
  return (
    <Tabs defaultValue="0">
      <Tabs.List>
        {snippets.map(({ name }, index) => (
          <Tabs.Tab key={name} value={String(index)}>
            {name}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {snippets.map(({ name, where, code }, index) => (
        <Tabs.Panel key={name} value={String(index)} pt="xs">
          <Stack gap="xs">
            <Group justify="space-between" wrap="nowrap">
              <Text size="sm" c="dimmed">
                {where}
              </Text>
              <Copy text={code} />
            </Group>
            <Code block className="prose" p="sm">
              {code}
            </Code>
          </Stack>
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
