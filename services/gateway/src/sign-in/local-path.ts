const ORIGIN = 'http://vouch.invalid';
/** It has to fit in a cookie. */
const LONGEST_PATH = 2000;

/** `next` if it is a path on this site, else the first page. It is read as a browser would read it. */
export function localPath(next: string | null): string {
  if (!next?.startsWith('/') || !URL.canParse(next, ORIGIN)) return '/';
  const { origin, pathname, search } = new URL(next, ORIGIN);
  const path = pathname + search;
  return origin === ORIGIN && !path.startsWith('//') && path.length <= LONGEST_PATH ? path : '/';
}
