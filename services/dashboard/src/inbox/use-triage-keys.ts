import { useMe } from '../session/me.js';
import { useShortcuts } from '../ui/shortcuts.js';
import type { Triage } from './use-triage.js';

export function useTriageKeys(triage: Triage) {
  const { current, selected, targets, groups, order, doing, move, select, setDoing } = triage;
  const canFile = useMe().writable.length > 0 && targets.some(({ action }) => action === 'add');
  const canReword = canFile && selected.length === 0;
  const session = groups.find(({ candidates }) => current && candidates.includes(current));
  const oldScope = canReword && current && triage.oldScopeOf(current);
  // When the open proposal is gone, a decision's key only shows the next, which nobody has read yet.
  const onTargets = (act: () => unknown) => (targets.length > 0 ? act() : move(1));
  useShortcuts(
    doing
      ? { escape: () => setDoing(undefined) }
      : {
          j: () => move(1),
          k: () => move(-1),
          arrowdown: () => move(1),
          arrowup: () => move(-1),
          'shift+j': () => move(1, true),
          'shift+k': () => move(-1, true),
          'shift+arrowdown': () => move(1, true),
          'shift+arrowup': () => move(-1, true),
          home: () => triage.goTo(order[0]),
          end: () => triage.goTo(order.at(-1)),
          x: () => current && select([current]),
          'shift+x': () => session && select(session.candidates),
          'mod+a': () => select(order, true),
          escape: () => select(order, false),
          // A key that is held down decides one proposal, not a run of unread ones.
          a: ({ repeat }) => repeat || onTargets(triage.approve),
          r: ({ repeat }) => repeat || onTargets(triage.reject),
          e: () => onTargets(() => canReword && setDoing('edit')),
          u: () => canReword && setDoing('supersede'),
          o: () => oldScope && triage.change(targets, { scope: oldScope }),
          s: () => canFile && setDoing('scope'),
        },
  );
}
