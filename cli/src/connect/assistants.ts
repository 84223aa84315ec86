import { homedir } from 'node:os';
import { join } from 'node:path';
import { vouchBin } from '../package.js';
import { hookEntry, serverEntry, type Entry } from './entries.js';
import { isTracked, type Repository } from './repository.js';

export interface SettingsFile {
  path: string;
  /** Where it lies in a working tree, if it does. */
  inTree?: { root: string; name: string; isTracked: boolean };
  entries: Entry[];
}

interface Assistant {
  title: string;
  nextStep: string;
  files(repository: Repository): SettingsFile[];
}

/** An editor's PATH is often not the shell's, and in a clone `vouch` is only an alias. */
const ON_THIS_MACHINE = [process.execPath, vouchBin];

function fileIn(root: string, name: string, entries: (vouch: string[]) => Entry[]): SettingsFile {
  const inTree = { root, name, isTracked: isTracked(root, name) };
  // A file that teammates get too must not name this machine's paths.
  return { path: join(root, name), inTree, entries: entries(inTree.isTracked ? ['vouch'] : ON_THIS_MACHINE) };
}

const mcp = (assistant: string, repository: string) => [
  'mcp',
  '--connection',
  assistant,
  '--repository',
  repository,
];

export const ASSISTANTS = {
  'claude-code': {
    title: 'Claude Code',
    nextStep: 'Start a new conversation in Claude Code.',
    // Claude Code looks for both under the first working tree, from whichever it is started in.
    files: ({ main }) => [
      fileIn(main, '.claude/settings.local.json', (vouch) => [
        hookEntry('SessionStart', vouch, 'session-start'),
        hookEntry('SessionEnd', vouch, 'session-end'),
      ]),
      {
        path: join(process.env.CLAUDE_CONFIG_DIR || homedir(), '.claude.json'),
        entries: [
          serverEntry(['projects', main, 'mcpServers'], [...ON_THIS_MACHINE, ...mcp('claude-code', main)]),
        ],
      },
    ],
  },
  cursor: {
    title: 'Cursor',
    nextStep: "Switch the server on in Cursor's MCP settings.",
    files: ({ root }) => [
      fileIn(root, '.cursor/mcp.json', (vouch) => [
        serverEntry(['mcpServers'], [...vouch, ...mcp('cursor', '${workspaceFolder}')]),
      ]),
    ],
  },
} satisfies Record<string, Assistant>;

export type AssistantName = keyof typeof ASSISTANTS;
