import { decodeXML } from 'entities/decode';
import { type Message, stringOf } from './messages.js';
import { type Json, listOf, recordOf } from './records.js';

/** The other subtypes are notices, such as "has joined the channel". */
const SPOKEN = new Set<unknown>([
  undefined,
  'thread_broadcast',
  'reply_broadcast',
  'file_share',
  'me_message',
  'bot_message',
]);
const REFERENCE = /<([^<>|\s]{1,2000})(?:\|([^<>]{0,500}))?>/g;

export const isSlackMessage = (entry: Json): boolean =>
  entry.type === 'message' && 'ts' in entry && !('role' in entry);

const nameIn = (profile: Json): string | undefined =>
  [profile.real_name, profile.display_name, profile.name].map(stringOf).find(Boolean);

/** People's names by id, from `users.json` and from the profiles that some messages carry. */
export function slackNames(users: Json[], entries: Json[]): Map<unknown, string | undefined> {
  const names = [
    ...entries.map((entry) => [entry.user, nameIn(recordOf(entry.user_profile))] as const),
    ...users.map((user) => [user.id, nameIn(recordOf(user.profile)) ?? nameIn(user)] as const),
  ];
  return new Map(names.filter(([id, name]) => id && name));
}

export function slackMessages(entries: Json[], names = slackNames([], entries)): Message[] {
  const spelledOut = (_: string, target: string, label?: string): string => {
    if (target.startsWith('@')) return names.get(target.slice(1)) ?? label ?? target;
    if (target.startsWith('#')) return label ? `#${label}` : target;
    if (target.startsWith('!')) return label ?? `@${target.slice(1)}`;
    return !label || target.endsWith(label) ? (label ?? target) : `${label} (${target})`;
  };
  return entries
    .filter((entry) => SPOKEN.has(entry.subtype ?? undefined))
    .map((entry) => ({
      role: entry.bot_id || entry.subtype === 'bot_message' ? 'assistant' : 'member',
      name: names.get(entry.user) ?? nameIn(recordOf(entry.user_profile)) ?? entry.username ?? entry.user,
      content: decodeXML((stringOf(entry.text) ?? '').replace(REFERENCE, spelledOut)),
      at: Number(entry.ts),
      // The other attachments are previews of links.
      attachments: [
        ...listOf(entry.files),
        ...listOf(entry.attachments).filter((one) => recordOf(one).is_share),
      ],
    }))
    .sort((a, b) => a.at - b.at);
}
