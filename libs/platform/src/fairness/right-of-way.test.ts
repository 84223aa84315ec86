import { setTimeout as pause } from 'node:timers/promises';
import { expect, it } from 'vitest';
import { onErrand } from './errand.js';
import { giveWay, withRightOfWay } from './right-of-way.js';

async function orderOf(bulk, requestFrom, requestMs = 30) {
  const order = [];
  const request = onErrand({ workspaceId: requestFrom, deadline: performance.now() + 1000 }, () =>
    withRightOfWay(() => pause(requestMs).then(() => order.push('request'))),
  );
  await onErrand({ workspaceId: 'busy', ...bulk }, giveWay).then(() => order.push('bulk'));
  await request;
  return order;
}

const begun = (msAgo) => ({ isBulk: true, arrived: performance.now() - msAgo });

it("holds bulk work back for another workspace's request, and nothing else", async () => {
  expect(await orderOf(begun(60_000), 'quiet')).toEqual(['request', 'bulk']);
  expect(await orderOf(begun(60_000), 'busy')).toEqual(['bulk', 'request']);
  expect(await orderOf({ ...begun(60_000), isBulk: false }, 'quiet')).toEqual(['bulk', 'request']);
});

it('lets bulk work go on beside a request that does not end', async () => {
  let end;
  const request = onErrand({ workspaceId: 'quiet', deadline: performance.now() + 1000 }, () =>
    withRightOfWay(() => new Promise((resolve) => (end = resolve))),
  );
  await expect(onErrand({ workspaceId: 'busy', ...begun(25) }, giveWay)).resolves.toBeUndefined();
  end();
  await request;
});
