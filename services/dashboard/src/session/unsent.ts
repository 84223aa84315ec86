import { useCallback, useSyncExternalStore } from 'react';
import { useMe } from './me.js';

const values = new Map<string, unknown>();
const listeners = new Set<() => void>();

function subscribe(listener: () => void) {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

/** A browser may refuse storage or run out of it. What was typed then lasts until the page is loaded again. */
function withStorage<Result>(act: (storage: Storage) => Result) {
  try {
    return act(sessionStorage);
  } catch {
    return undefined;
  }
}

function read<Value>(key: string) {
  if (!values.has(key))
    values.set(key, withStorage((storage): unknown => JSON.parse(storage.getItem(key) ?? '{}')) ?? {});
  return values.get(key) as Value;
}

/** What this person has typed in this tab and not sent. It starts as `{}`, and outlasts a reload. */
export function useUnsent<Value extends object>(name: string) {
  const key = `${useMe().person.id} ${name}`;
  const value = useSyncExternalStore(subscribe, () => read<Value>(key));
  const update = useCallback(
    (change: (current: Value) => Value) => {
      const next = change(read<Value>(key));
      values.set(key, next);
      const json = JSON.stringify(next);
      withStorage((storage) => (json === '{}' ? storage.removeItem(key) : storage.setItem(key, json)));
      for (const listener of listeners) listener();
    },
    [key],
  );
  return [value, update] as const;
}

export const forgetUnsent = () => withStorage((storage) => storage.clear());
