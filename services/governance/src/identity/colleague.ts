import { notFound } from '#contracts';
import { Callers } from '#platform';
import type { Caller } from '#policy';

/** A member of the caller's workspace, with the access that they have now. */
export async function colleagueOf(callers: Callers, { workspace }: Caller, id: string): Promise<Caller> {
  const found = await callers.find(id);
  if (found?.workspace.id !== workspace.id || found.person.id !== id) throw notFound('person');
  return found;
}
