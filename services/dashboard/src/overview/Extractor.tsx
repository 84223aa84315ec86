import { Alert, Text } from '@mantine/core';
import type { Status } from '#contracts';
import { CodeTabs } from '../ui/CodeTabs.js';
import { Aside, Section } from '../ui/layout.js';

const provider = (name: string, where: string, settings: Record<string, string>) => ({
  name,
  where,
  code: Object.entries(settings)
    .map(([setting, value]) => `export VOUCH_LLM_${setting}=${value}`)
    .join('\n'),
});

const PROVIDERS = [
  provider('OpenAI', 'Sources and notes are then sent to OpenAI.', {
    BASE_URL: 'https://api.openai.com/v1',
    API_KEY: 'YOUR_KEY',
    MODEL: 'gpt-5-mini',
  }),
  provider('Anthropic', 'Sources and notes are then sent to Anthropic.', {
    BASE_URL: 'https://api.anthropic.com/v1',
    API_KEY: 'YOUR_KEY',
    MODEL: 'claude-haiku-4-5',
  }),
  provider('Ollama', 'Text stays on the machine. Pull the model first.', {
    BASE_URL: 'http://127.0.0.1:11434/v1',
    MODEL: 'gemma3:12b',
  }),
];

function readerOf({ extractor, llm }: Status): string {
  if (!llm) return 'Local models read your sources. A large LLM finds more, and words it better.';
  return extractor === 'llm'
    ? `The LLM ${llm.model} reads your sources.`
    : `Today's tokens for the LLM ${llm.model} are spent. Until midnight UTC, local models finish what was accepted, and new sources are refused.`;
}

/** Which extractor is reading, and how to connect an LLM while none works. */
export function Extractor({ status }: { status: Status }) {
  if (!status.extractor) return null;
  const problem = status.llm?.problem;
  return (
    <Section title="Extractor">
      <Text size="sm">{readerOf(status)}</Text>
      {problem && (
        <Alert color="red" p="xs">
          {problem.detail}
        </Alert>
      )}
      {(!status.llm || problem) && (
        <>
          <CodeTabs snippets={PROVIDERS} />
          <Aside>Set these where Vouch runs and restart it. Then “vouch doctor” tries the connection.</Aside>
        </>
      )}
    </Section>
  );
}
