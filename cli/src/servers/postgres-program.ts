import { spawnSync } from 'node:child_process';
import { findProgram } from '../programs/find.js';
import { obtain, userCache } from '../programs/obtain.js';
import type { Account, Program, Wanted } from '../programs/program.js';

const OLDEST_MAJOR = 15;
const NOBODY = 65_534;

/** Postgres refuses to run as root, so root runs it as `postgres`, or else as `nobody`. */
export function postgresAccount(): Account | undefined {
  if (process.getuid?.() !== 0) return undefined;
  const id = (flag: string) => Number(spawnSync('id', [flag, 'postgres'], { encoding: 'utf8' }).stdout);
  return { uid: id('-u') || NOBODY, gid: id('-g') || NOBODY };
}

function wanted(name: string, major?: number): Wanted {
  const account = postgresAccount();
  return {
    name,
    title: major ? `Postgres ${major}` : `Postgres ${OLDEST_MAJOR} or later`,
    accepts: ([found]) => (major ? found === major : found >= OLDEST_MAJOR),
    packages: {
      apt: major ? `postgresql-${major}` : 'postgresql',
      brew: `postgresql@${major ?? 17}`,
      conda: major ? `postgresql=${major}` : `postgresql>=${OLDEST_MAJOR}`,
    },
    // The other account cannot enter root's home.
    cache: account ? '/var/cache/vouch' : userCache(),
    account,
  };
}

/** `major` is the version that made the data, which only that version can open. */
export const obtainPostgres = (major?: number): Promise<Program> => obtain(wanted('postgres', major));

/** A later version's tools work too, but the server's own are the surest. */
export async function obtainPostgresTool(
  name: 'pg_dump' | 'pg_restore',
  serverMajor: number,
): Promise<Program> {
  const own = wanted(name, serverMajor);
  const later: Wanted = {
    ...own,
    title: `${name} ${serverMajor} or later`,
    accepts: ([major]) => major >= serverMajor,
    packages: { ...own.packages, apt: `postgresql-client-${serverMajor}` },
  };
  return (await findProgram(own)) ?? obtain(later);
}
