// Conversations wait here, a file each, from the moment they end until Vouch has accepted them.
import { existsSync, rmSync } from 'node:fs';
import { homedir } from 'node:os';
import { basename, join } from 'node:path';
import { digest, fieldsIn, hideFromGit, jsonFilesIn, writePrivately } from '../client/private-files.js';
import type { Turn } from './transcript.js';

export interface Conversation {
  session_id: string;
  messages: Turn[];
  url: string;
  scope?: string;
  repository: string;
  /** The digest of the key that it was meant to go with. */
  key: string;
  /** Why Vouch last refused it. */
  refusal?: string;
}

export const spoolFolder = (): string =>
  join(process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state'), 'vouch', 'waiting');

export const waitingFiles = (): string[] => jsonFilesIn(spoolFolder());

/** Undefined if the file is damaged, or another process has sent it meanwhile. */
export function conversationIn(file: string): Conversation | undefined {
  const fields = fieldsIn(file);
  return Array.isArray(fields.messages) ? (fields as unknown as Conversation) : undefined;
}

export const discard = (file: string): void => rmSync(file, { force: true });

/** Always in a new file, so that a sender which is done with an earlier copy cannot discard newer turns. */
export function keep(conversation: Conversation): void {
  const { session_id, url, scope, repository, messages } = conversation;
  const name = digest(session_id, url, scope, repository);
  const earlier = waitingFiles().filter((file) => basename(file).includes(name));
  writePrivately(join(spoolFolder(), `${Date.now()}-${name}-${process.pid}.json`), conversation);
  hideFromGit(spoolFolder());
  for (const file of earlier) {
    const held = conversationIn(file)?.messages;
    if (held?.every(({ content }, index) => content === messages[index]?.content)) discard(file);
  }
}

export function noteRefusal(file: string, conversation: Conversation, refusal: string): void {
  if (existsSync(file) && conversation.refusal !== refusal)
    writePrivately(file, { ...conversation, refusal });
}
