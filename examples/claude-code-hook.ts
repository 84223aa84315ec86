// A SessionEnd hook for Claude Code: hands in the conversation that has just ended.
import { existsSync, readFileSync } from 'node:fs';
import { json } from 'node:stream/consumers';
import { Vouch, type SessionMessage } from 'vouch';

interface Entry {
  message?: { role: string; content: string | { type: string; text?: string }[] };
  timestamp?: string;
  isMeta?: boolean;
  isSidechain?: boolean;
  isCompactSummary?: boolean;
}

function entryIn(line: string): Entry {
  try {
    return JSON.parse(line) as Entry;
  } catch {
    // The last line may be blank or half written.
    return {};
  }
}

/** Only what the person and Claude said leaves the machine: no tool call, tool output or subagent. */
function spoken({ message, timestamp, isMeta, isSidechain, isCompactSummary }: Entry): SessionMessage[] {
  if (!message || isMeta || isSidechain || isCompactSummary) return [];
  const { role, content } = message;
  const parts = typeof content === 'string' ? [content] : content.map(({ text }) => text ?? '');
  const said = parts.filter((text) => text.trim() && !/^<(command-|local-command-|bash-)/.test(text));
  return said.length > 0 ? [{ role, content: said, at: timestamp }] : [];
}

const hook = (await json(process.stdin)) as { session_id: string; transcript_path: string };
const transcript = existsSync(hook.transcript_path) ? readFileSync(hook.transcript_path, 'utf8') : '';
const messages = transcript.split('\n').map(entryIn).flatMap(spoken);
if (messages.length > 0) await new Vouch().submitSession({ session_id: hook.session_id, messages });
