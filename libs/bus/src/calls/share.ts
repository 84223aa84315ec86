import type { Call } from '#contracts';

const MAY_WAIT_FOR_THE_RECORD =
  /^(POST|PUT|PATCH|DELETE) \/(?!auth\/|keys|people\/|me$|search|context|.*\/grants\/)/;

/** Writes have a share of their own, so a workspace whose writes are stuck can still read, and revoke a key. */
export const shareFor = (workspace: string, call: Call): string =>
  'route' in call && MAY_WAIT_FOR_THE_RECORD.test(String(call.route)) ? `${workspace} writes` : workspace;
