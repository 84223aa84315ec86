import type { Page } from '#contracts';

/** Await it for one page, or loop over it with `for await` for the items of every page. */
export type Paged<Answer extends Page<unknown>> = Promise<Answer> & AsyncIterable<Answer['items'][number]>;

export function paged<Answer extends Page<unknown>>(
  first: Promise<Answer>,
  pageAt: (cursor: string) => Promise<Answer>,
): Paged<Answer> {
  return Object.assign(first, {
    async *[Symbol.asyncIterator]() {
      for (let page = await first; ; page = await pageAt(page.next_cursor)) {
        yield* page.items;
        if (page.next_cursor === null) return;
      }
    },
  });
}
