import { Button, Group, List, Stack, Text, Title } from '@mantine/core';
import { Link } from 'wouter';
import { Snippets } from './Snippets.js';

/** What an empty inbox shows until there is a key. */
export default function Welcome() {
  return (
    <Stack maw={620} mx="auto" px="md" py={56} gap="lg">
      <div>
        <Title order={2} fz={22}>
          Connect your first assistant
        </Title>
        <Text size="sm" c="dimmed" mt={4}>
          Assistants propose what is worth remembering. Nothing becomes memory until a person approves it.
        </Text>
      </div>
      <List type="ordered" size="sm" spacing={6}>
        <List.Item>Issue a key for the assistant.</List.Item>
        <List.Item>Paste its snippet into Claude, Cursor or a terminal.</List.Item>
        <List.Item>Ask it to remember something. The proposal appears here.</List.Item>
      </List>
      <Group gap="xs">
        <Button component={Link} href="/agents/new">
          Issue a key
        </Button>
        <Button component={Link} href="/memories" variant="default">
          Browse memory
        </Button>
      </Group>
      <Snippets />
    </Stack>
  );
}
