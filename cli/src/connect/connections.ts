import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { VouchError } from '#client';
import type { Credentials } from '../client/credentials.js';
import {
  configPath,
  digest,
  fieldsIn,
  hideFromGit,
  jsonFilesIn,
  writePrivately,
} from '../client/private-files.js';

/** One assistant in one repository. Its file is the only place that holds the key. */
export interface Connection extends Credentials {
  assistant: string;
  repository: string;
  scope: string;
  /** Null for a key that the person brought, which is not ours to revoke. */
  issued_key_id: string | null;
  /** The working trees that it was set up in. */
  roots: string[];
  /** The folders, files and JSON containers that were not there before, and go again once they are empty. */
  created: string[];
}

const folder = () => configPath('connections');

export const connectionPath = (assistant: string, repository: string): string =>
  join(folder(), `${digest(assistant, repository)}.json`);

/** A damaged file counts as none, so that connecting again can replace it. */
function connectionIn(path: string): Connection | undefined {
  const fields = fieldsIn(path);
  const isWhole =
    [fields.url, fields.token, fields.scope].every((field) => typeof field === 'string') &&
    [fields.roots, fields.created].every(Array.isArray);
  return isWhole ? (fields as unknown as Connection) : undefined;
}

export const findConnection = (assistant: string, repository: string): Connection | undefined =>
  connectionIn(connectionPath(assistant, repository));

export const allConnections = (): Connection[] =>
  jsonFilesIn(folder()).flatMap((path) => connectionIn(path) ?? []);

export function requireConnection(assistant: string, repository: string): Connection {
  const connection = findConnection(assistant, repository);
  if (connection) return connection;
  throw new VouchError(
    'unauthenticated',
    `${repository} is not connected. Run "vouch connect ${assistant}" in it.`,
  );
}

export function saveConnection(connection: Connection): void {
  writePrivately(connectionPath(connection.assistant, connection.repository), connection);
  hideFromGit(folder());
}

export const forgetConnection = ({ assistant, repository }: Connection): void =>
  rmSync(connectionPath(assistant, repository), { force: true });
