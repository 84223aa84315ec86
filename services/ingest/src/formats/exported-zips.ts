import { unreadable } from '../text/unreadable.js';
import { type Message, stringOf } from './messages.js';
import { type Json, recordOf } from './records.js';
import { isSlackMessage, slackMessages, slackNames } from './slack.js';

type Files = Record<string, Uint8Array>;

const CHATS = /(?:^|\/)conversations(?:[-_]\d+)?\.json$/;
const SLACK_DAY = /(?:^|([^/]{1,255})\/)\d{4}-\d\d-\d\d\.json$/;
const SLACK_USERS = /(?:^|\/)(?:org_)?users\.json$/;
const WHATSAPP = /(?:^|\/)(?:_chat|[^/]{0,40}WhatsApp[^/]{0,200})\.txt$/;
/** Below the default limit for a transcript, so that a busy channel is not refused. */
const LONGEST_SLACK_SOURCE = 100_000;

export const isExportPart = (name: string): boolean =>
  !name.startsWith('__MACOSX/') && [CHATS, SLACK_DAY, SLACK_USERS, WHATSAPP].some((part) => part.test(name));

const namesOf = (files: Files, part: RegExp): string[] =>
  Object.keys(files)
    .filter((name) => part.test(name))
    .sort();

function recordsIn(files: Files, name: string): Json[] {
  try {
    return [JSON.parse(new TextDecoder().decode(files[name])) as unknown].flat().map(recordOf);
  } catch {
    throw unreadable(`is a zip archive in which ${JSON.stringify(name)} is not valid JSON. Export it again.`);
  }
}

function inParts(messages: Message[]): Message[][] {
  const parts: Message[][] = [];
  let length = Infinity;
  for (const message of messages) {
    const added = stringOf(message.content)?.length ?? 0;
    if (length + added > LONGEST_SLACK_SOURCE) {
      parts.push([]);
      length = 0;
    }
    parts.at(-1)?.push(message);
    length += added;
  }
  return parts;
}

function slackChannels(files: Files): Json[] {
  const days = new Map<string, Json[][]>();
  for (const name of namesOf(files, SLACK_DAY)) {
    const entries = recordsIn(files, name);
    if (entries.length > 0 && !entries.some(isSlackMessage))
      throw unreadable(`is a zip archive in which ${JSON.stringify(name)} is not a day of Slack messages.`);
    const channel = SLACK_DAY.exec(name)?.[1] ?? '';
    if (!days.get(channel)?.push(entries)) days.set(channel, [entries]);
  }
  const users = namesOf(files, SLACK_USERS).flatMap((name) => recordsIn(files, name));
  const names = slackNames(users, [...days.values()].flat(2));
  return [...days].flatMap(([channel, entries]) => {
    const title = channel && `#${channel}`;
    return inParts(slackMessages(entries.flat(), names)).map((messages) => ({ title, messages }));
  });
}

/** What was sent in a WhatsApp chat lies beside it in the zip. */
export const whatsAppMedia = (names: string[]): string[] =>
  names.some((name) => WHATSAPP.test(name))
    ? names.filter((name) => !WHATSAPP.test(name) && !/^__MACOSX|\/$/.test(name))
    : [];

/** The conversations of a ChatGPT, Claude or Slack export as one JSON text, or a WhatsApp chat. Undefined for any other zip. */
export function exportedChats(files: Files): string | undefined {
  const [first, ...more] = namesOf(files, CHATS);
  if (first && more.length === 0) return new TextDecoder().decode(files[first]);
  if (first) return JSON.stringify([first, ...more].flatMap((name) => recordsIn(files, name)));
  if (namesOf(files, SLACK_DAY).length > 0) return JSON.stringify(slackChannels(files));
  const [chat, other] = namesOf(files, WHATSAPP);
  return chat && !other ? new TextDecoder().decode(files[chat]) : undefined;
}
