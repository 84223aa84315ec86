export interface TreeNode {
  id: unknown;
  parent: unknown;
  /** In milliseconds. */
  at?: number;
}

function byTime<Item>(items: Item[], timeOf: (item: Item) => number | undefined): Item[] {
  let last = 0;
  // What has no time stays behind the item before it.
  const timed = items.map((item) => ({ item, at: (last = timeOf(item) ?? last) }));
  return timed.sort((a, b) => a.at - b.at).map(({ item }) => item);
}

/**
 * Edits and retries make a tree. The conversation is the branch that the user last saw: `current`, or else the newest.
 * Only a branch that forks from it is left out. Messages that no link joins to it are kept, in the order of their times.
 */
export function lastBranch<Node extends TreeNode>(nodes: Node[], current: unknown): Node[] {
  const byId = new Map(nodes.map((node) => [node.id, node]));
  const parents = new Set(nodes.map(({ parent }) => parent));
  const newestFirst = byTime(nodes, ({ at }) => at).reverse();
  const leaves = newestFirst.filter(({ id }) => !parents.has(id));
  const walkOf = new Map<unknown, Node[]>();
  const stretches = new Map<Node | undefined, Node[]>();

  for (const tip of [byId.get(current), ...leaves, ...newestFirst]) {
    if (!tip || walkOf.has(tip.id)) continue;
    const walk: Node[] = [];
    let id = tip.id;
    while (id !== undefined && id !== null && !walkOf.has(id)) {
      walkOf.set(id, walk);
      const node = byId.get(id);
      if (node) walk.push(node);
      id = node?.parent;
    }
    if ((walkOf.get(id) ?? walk) === walk) stretches.set(walk.at(-1), walk.reverse());
  }
  const inFileOrder = nodes.map((node) => stretches.get(node)).filter((stretch) => stretch !== undefined);
  return byTime(inFileOrder, (stretch) => stretch.find(({ at }) => at)?.at).flat();
}
