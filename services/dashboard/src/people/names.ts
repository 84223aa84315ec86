import { useQuery } from '@tanstack/react-query';
import type { Key, Person } from '#contracts';
import { api } from '../api/api.js';
import { allItems, LARGEST_PAGE, useKeys, usePeople } from '../api/queries.js';
import { optionsOf } from '../ui/words.js';

/** Adds `detail` to the labels that several share. */
function labelled<Item extends { id: string }>(
  items: Item[],
  label: (item: Item) => string,
  detail: (item: Item) => string,
) {
  const uses = new Map<string, number>();
  for (const text of items.map(label)) uses.set(text, (uses.get(text) ?? 0) + 1);
  return Object.fromEntries(
    items.map((item) => [
      item.id,
      uses.get(label(item)) === 1 ? label(item) : `${label(item)} · ${detail(item)}`,
    ]),
  );
}

/** The end of a key's id, by which the list of keys tells it from its namesakes too. */
export const markOf = ({ id }: Key) => id.slice(-6);

/** For the owner: a name for every person and key that there ever was, which tells it from the others. */
export function useNames() {
  const present = usePeople().data ?? [];
  const removed =
    useQuery({
      queryKey: ['people', 'removed'],
      queryFn: () => allItems(api.listPeople({ removed: true, limit: LARGEST_PAGE })),
    }).data ?? [];
  const nameOf = (person: Person) => (removed.includes(person) ? `${person.name} (removed)` : person.name);
  const people = labelled([...present, ...removed], nameOf, ({ email }) => email);
  const keys = labelled(
    useKeys().data ?? [],
    ({ name, person }) => `${name} (key of ${person.name})`,
    markOf,
  );
  return {
    byId: new Map(Object.entries({ ...people, ...keys })),
    isKey: (id: string) => Object.hasOwn(keys, id),
    options: [
      { group: 'People', items: optionsOf(people) },
      { group: 'Keys', items: optionsOf(keys) },
    ],
  };
}

export type Names = ReturnType<typeof useNames>;
