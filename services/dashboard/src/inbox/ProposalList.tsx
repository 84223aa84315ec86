import { Badge, CheckboxIndicator } from '@mantine/core';
import { useVirtualizer } from '@tanstack/react-virtual';
import { memo, type MouseEvent, useCallback, useEffect, useEffectEvent, useMemo, useRef } from 'react';
import type { Candidate } from '#contracts';
import { useMe } from '../session/me.js';
import { DueBadge, FlagBadges, TYPE_ICONS } from '../ui/badges.js';
import { When } from '../ui/When.js';
import { percent, TYPE_NAMES } from '../ui/words.js';
import classes from './inbox.module.css';
import type { SessionGroup } from './sessions.js';
import type { Triage } from './use-triage.js';

const SESSION_HEIGHT = 34;
const ROW_HEIGHT = 62;
const REQUESTS = { hide: 'Asks to hide', complete: 'Asks to mark done' };

const isSession = (row: SessionGroup | Candidate | undefined) => row !== undefined && 'candidates' in row;

/** Only the rows in view are rendered. */
export function ProposalList({ triage }: { triage: Triage }) {
  const { groups, order, current, ticked, doing } = triage;
  const rows = useMemo(() => groups.flatMap((group) => [group, ...group.candidates]), [groups]);
  const list = useRef<HTMLDivElement>(null);
  const virtualizer = useVirtualizer({
    count: rows.length,
    getScrollElement: () => list.current,
    estimateSize: (index) => (isSession(rows[index]) ? SESSION_HEIGHT : ROW_HEIGHT),
    // A new function makes the virtualizer take the heights again, as it must when the rows change.
    getItemKey: useCallback(
      (index: number) => (isSession(rows[index]) ? rows[index].key : (rows[index]?.id ?? index)),
      [rows],
    ),
    overscan: 4,
    scrollPaddingStart: SESSION_HEIGHT,
    scrollPaddingEnd: ROW_HEIGHT,
  });

  const reveal = useEffectEvent(() => current && virtualizer.scrollToIndex(rows.indexOf(current)));
  useEffect(() => void reveal(), [current?.id]);
  useEffect(() => {
    if (!doing) list.current?.focus({ preventScroll: true });
  }, [doing]);

  const inView = virtualizer.getVirtualItems();
  const currentInView = inView.some(({ index }) => rows[index] === current);
  return (
    <div
      ref={list}
      role="listbox"
      aria-label="Proposals"
      aria-multiselectable
      aria-activedescendant={currentInView ? current?.id : undefined}
      tabIndex={0}
      className={`${classes.scroller} ${classes.list}`}
    >
      <div style={{ height: virtualizer.getTotalSize() }}>
        {inView.map(({ index, key, start, size }) => {
          const row = rows[index];
          const place = { height: size, transform: `translateY(${start}px)` };
          if (!row) return null;
          if (isSession(row))
            return (
              <div key={key} aria-hidden className={classes.session} style={place}>
                <Tick triage={triage} candidates={row.candidates} />
                <span className={classes.line}>
                  <b>{row.title}</b> · {row.origin}
                </span>
                <When time={row.latest} />
              </div>
            );
          return (
            <div
              key={key}
              id={row.id}
              role="option"
              aria-selected={ticked.has(row.id)}
              aria-setsize={order.length}
              aria-posinset={order.indexOf(row) + 1}
              data-current={(row === current && !triage.onePane) || undefined}
              className={classes.row}
              style={place}
              onClick={() => triage.open(row)}
            >
              <Tick triage={triage} candidates={[row]} />
              <Summary candidate={row} content={triage.draftOf(row).content} scope={triage.scopeOf(row)} />
            </div>
          );
        })}
      </div>
    </div>
  );
}

/** For the pointer. The keyboard has X, and screen readers have `aria-selected`. */
function Tick({ triage, candidates }: { triage: Triage; candidates: Candidate[] }) {
  const ticked = candidates.filter(({ id }) => triage.ticked.has(id)).length;
  function toggle(event: MouseEvent) {
    event.stopPropagation();
    triage.select(candidates);
  }
  return (
    <span aria-hidden className={classes.tick} onClick={toggle}>
      <CheckboxIndicator
        size={15}
        radius="sm"
        checked={ticked > 0}
        indeterminate={ticked > 0 && ticked < candidates.length}
      />
    </span>
  );
}

const Summary = memo(function Summary({
  candidate,
  content,
  scope,
}: {
  candidate: Candidate;
  content?: string;
  scope: string;
}) {
  const { type, action, confidence, flags, already_known, replaces, due_at } = candidate;
  const Icon = TYPE_ICONS[type];
  return (
    <div className={classes.line}>
      <div className={classes.line} dir="auto">
        {(content ?? candidate.content)?.slice(0, 200)}
      </div>
      <div className={classes.facts}>
        <Icon />
        <span className={classes.line}>
          {TYPE_NAMES[type]} · {useMe().scopeName(scope)} · {percent(confidence)}
        </span>
        {action !== 'add' && <Badge color="indigo">{REQUESTS[action]}</Badge>}
        {replaces.length > 0 && <Badge color="indigo">Change</Badge>}
        <DueBadge time={due_at} />
        {already_known.length > 0 && (
          <Badge variant="default" c="dimmed">
            Already known
          </Badge>
        )}
        <FlagBadges flags={flags.includes('injection') ? ['injection'] : flags.slice(0, 1)} />
      </div>
    </div>
  );
});
