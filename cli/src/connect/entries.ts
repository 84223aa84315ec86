// What Vouch puts into a settings file. Each entry knows itself by its command, wherever Vouch is installed.
import { isDeepStrictEqual } from 'node:util';
import type { JSONPath } from 'jsonc-parser';
import type { SettingsText } from './settings-text.js';

export interface Entry {
  /** The object or list that holds it. */
  container: JSONPath;
  /** Each gives what it changed, in lines to show. */
  add(settings: SettingsText): string[];
  remove(settings: SettingsText): string[];
}

/** The second is for a file in which the person has given the first to a server of their own. */
const SERVER_NAMES = ['vouch', 'vouch-repository'];
const HOOK_TIMEOUT_SECONDS = 30;

const fieldsOf = (value: unknown) => Object(value) as Record<string, unknown>;
const shown = (sign: string, path: JSONPath, value: unknown) =>
  `${sign} ${path.filter((step) => typeof step === 'string').join(' > ')}: ${JSON.stringify(value)}`;

function put(settings: SettingsText, path: JSONPath, value: unknown): string[] {
  if (isDeepStrictEqual(settings.get(path), value)) return [];
  settings.set(path, value);
  return [shown('+', path, value)];
}

const inShell = (word: string): string =>
  /^[\w/.:@+-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;

export function serverEntry(container: JSONPath, [command, ...args]: string[]): Entry {
  const paths = SERVER_NAMES.map((name) => [...container, name]);
  const ours = (settings: SettingsText) =>
    paths.find((path) => /(^|,)mcp,--connection,/.test(String(fieldsOf(settings.get(path)).args)));
  return {
    container,
    add(settings) {
      const found = ours(settings);
      // Whatever the person added to it, such as `env`, stays.
      if (found)
        return [...put(settings, [...found, 'command'], command), ...put(settings, [...found, 'args'], args)];
      const free = paths.find((path) => settings.get(path) === undefined);
      if (!free) throw new Error(`The MCP servers ${SERVER_NAMES.join(' and ')} both exist. Remove one.`);
      return put(settings, free, { type: 'stdio', command, args });
    },
    remove(settings) {
      const found = ours(settings);
      if (!found) return [];
      settings.remove(found);
      return [shown('-', found, { command, args })];
    },
  };
}

export function hookEntry(event: string, vouch: string[], name: string): Entry {
  const container = ['hooks', event];
  const command = [...vouch, 'hook', name].map(inShell).join(' ');
  const isOurs = new RegExp(`\\bvouch(\\.js)?['"]? hook ${name}$`);
  const ours = (settings: SettingsText) => {
    for (let group = 0; group < settings.count(container); group++) {
      const { hooks } = fieldsOf(settings.get([...container, group]));
      const index = Array.isArray(hooks)
        ? hooks.findIndex((hook) => isOurs.test(String(fieldsOf(hook).command)))
        : -1;
      if (index !== -1) return { group: [...container, group], hook: [...container, group, 'hooks', index] };
    }
    return undefined;
  };
  return {
    container,
    add(settings) {
      const found = ours(settings);
      if (found) return put(settings, [...found.hook, 'command'], command);
      const hooks = [{ type: 'command', command, timeout: HOOK_TIMEOUT_SECONDS }];
      return put(settings, [...container, settings.count(container)], { hooks });
    },
    remove(settings) {
      const found = ours(settings);
      if (!found) return [];
      const line = shown('-', container, settings.get(found.hook));
      settings.remove(settings.count([...found.group, 'hooks']) === 1 ? found.group : found.hook);
      return [line];
    },
  };
}
