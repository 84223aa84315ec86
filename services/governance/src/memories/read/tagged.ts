import { Raw } from 'typeorm';
import { tagSpellings } from '#text';

/** For the `tags` of a memory or a version. */
export function taggedWith(tags: string[] = []) {
  if (tags.length === 0) return undefined;
  const matches = (column: string) =>
    `exists (select from unnest(${column}) tag where translate(ltrim(tag, '#'), :capitals, :smalls) = any(:folded))`;
  return Raw(matches, tagSpellings(tags));
}

/** For a memory's `seq`. It lets an index find the tagged ones, by hashes, so `taggedWith` still decides. */
export function filedUnder(workspaceId: string, tags: string[] = []) {
  if (tags.length === 0) return undefined;
  const named = Object.fromEntries(tags.map((tag, at) => [`tag${at}`, tag]));
  const keys = Object.keys(named).map((name) => `governance.tag_key(:tagsOf, :${name})`);
  return Raw(
    (column) =>
      `${column} in (select memory_seq from governance.memory_tags where tag_key in (${keys.join(', ')}))`,
    { ...named, tagsOf: workspaceId },
  );
}
