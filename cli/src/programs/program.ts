export interface Account {
  uid: number;
  gid: number;
}

export type Version = [major: number, minor: number];

/** A program that Vouch needs, and where it can be had. */
export interface Wanted {
  name: string;
  /** For messages, such as "Postgres 15 or later". */
  title: string;
  accepts: (version: Version) => boolean;
  packages: { apt: string; brew: string; conda?: string };
  /** Where an installed copy goes. */
  cache: string;
  /** Who has to be able to run it, when that is not the current user. */
  account?: Account;
}

export interface Program {
  path: string;
  version: Version;
  /** All that it needs in its environment. */
  env: NodeJS.ProcessEnv;
}
