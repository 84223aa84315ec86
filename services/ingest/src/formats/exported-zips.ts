import { unreadable } from '../text/unreadable.js';
import { type Json, recordOf } from './records.js';
import { isSlackMessage, slackMessages, slackNames } from './slack.js';

type Files = Record<string, Uint8Array>;

const CHATS = /(?:^|\/)conversations(?:[-_]\d+)?\.json$/;
const SLACK_DAY = /(?:^|([^/]{1,255})\/)\d{4}-\d\d-\d\d\.json$/;
const SLACK_USERS = /(?:^|\/)(?:org_)?users\.json$/;

export const isExportPart = (name: string): boolean =>
  !name.startsWith('__MACOSX/') && [CHATS, SLACK_DAY, SLACK_USERS].some((part) => part.test(name));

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
    const messages = slackMessages(entries.flat(), names);
    return messages.length > 0 ? { title: channel && `#${channel}`, messages } : [];
  });
}

/** The conversations of a ChatGPT, Claude or Slack export as one JSON text. Undefined for any other zip. */
export function exportedChats(files: Files): string | undefined {
  const [first, ...more] = namesOf(files, CHATS);
  if (first && more.length === 0) return new TextDecoder().decode(files[first]);
  if (first) return JSON.stringify([first, ...more].flatMap((name) => recordsIn(files, name)));
  return namesOf(files, SLACK_DAY).length > 0 ? JSON.stringify(slackChannels(files)) : undefined;
}
