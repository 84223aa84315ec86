import { Code, Group, Stack, Tabs, Text } from '@mantine/core';
import { Copy } from './Copy.js';

export function CodeTabs({ snippets }: { snippets: { name: string; where: string; code: string }[] }) {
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
