import { VouchError, type Me } from '#contracts';
import { normalise } from '#text';

const LONGEST_NAME = 200;

/** The slug for what a user called a client. It never guesses between two. */
export function clientCalled(called: string, { scopes }: Me): string {
  if (scopes.some(({ slug }) => slug === called)) return called;
  const wanted = normalise(called.slice(0, LONGEST_NAME));
  const [match, ...others] = scopes
    .filter(({ kind, slug, name }) => kind === 'client' && [slug, normalise(name)].includes(wanted))
    .map(({ slug }) => slug);
  if (match && others.length === 0) return match;
  if (!match)
    throw new VouchError('not_found', 'You have no such client. With no argument, switch_client lists them.');
  const slugs = [match, ...others].join(', ');
  throw new VouchError(
    'invalid_request',
    `active_client: several clients have that name. Give one of ${slugs}.`,
  );
}
