import type { Me, Memory, MemoryType, Page } from '#contracts';
import { api } from '../api/api.js';
import { daysFromNow } from '../ui/words.js';

const PAGE_SIZE = 20;

export type Filters = Partial<Record<'q' | 'scope' | 'type' | 'tag' | 'subject' | 'show', string>>;

/** The listing knows tiers and hidden memories. Search knows words and times. */
export const isListedOnly = (show: string | undefined) => show === 'hidden' || show === 'hot';

/** The scopes that a recall covers when it names none. */
export const everydayScopes = (me: Me) =>
  me.scopes
    .filter(
      ({ kind, slug }) =>
        kind === 'team' || kind === 'publishable' || slug === me.personal_scope || slug === me.active_client,
    )
    .map(({ slug }) => slug);

export async function findMemories(
  filters: Filters,
  scopes: string[],
  cursor: string | undefined,
  now: number,
): Promise<Page<Memory> & { degraded?: boolean }> {
  const { q: query, show, subject } = filters;
  const types = filters.type ? [filters.type as MemoryType] : undefined;
  const tags = filters.tag ? [filters.tag] : undefined;
  const paging = { limit: PAGE_SIZE, cursor };
  const days = Number(show);
  if (isListedOnly(show) || !(query || days))
    return api.listMemories({
      scope: scopes,
      type: types,
      tag: tags,
      subject: subject ? [subject] : undefined,
      tier: show === 'hot' ? ['hot'] : undefined,
      is_current: show !== 'hidden',
      ...paging,
    });
  const since = days ? daysFromNow(-days, now) : undefined;
  const found = await api.search({ query, scopes, types, tags, subject, since, ...paging });
  return { ...found, items: found.items.map(({ memory }) => memory) };
}
