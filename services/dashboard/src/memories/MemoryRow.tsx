import { Badge, Group } from '@mantine/core';
import { Check, EyeOff, Flame, GitCompareArrows, History, TimerOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { Link } from 'wouter';
import type { Memory } from '#contracts';
import { useMe } from '../session/me.js';
import { DueBadge, FlagBadges, SensitivityBadge, TypeBadge } from '../ui/badges.js';
import { Aside } from '../ui/layout.js';
import { hasPassed, When } from '../ui/When.js';
import classes from './memories.module.css';

export function MemoryBadges({ memory }: { memory: Memory }) {
  return (
    <>
      <TypeBadge type={memory.type} />
      {memory.valid_until && <Badge leftSection={<History />}>Superseded</Badge>}
      {!memory.is_current && !memory.valid_until && <Badge leftSection={<EyeOff />}>Hidden</Badge>}
      {memory.expires_at && hasPassed(memory.expires_at) && <Badge leftSection={<TimerOff />}>Expired</Badge>}
      {memory.is_current && !memory.completed_at && <DueBadge time={memory.due_at} />}
      {memory.completed_at && (
        <Badge color="green" leftSection={<Check />}>
          Done
        </Badge>
      )}
      {memory.tier === 'hot' && (
        <Badge color="indigo" leftSection={<Flame />}>
          Hot
        </Badge>
      )}
      {memory.conflicts.length > 0 && (
        <Badge color="yellow" leftSection={<GitCompareArrows />}>
          In conflict
        </Badge>
      )}
      <SensitivityBadge sensitivity={memory.sensitivity} />
      <FlagBadges flags={memory.flags} />
    </>
  );
}

export function MemoryRow({ memory, actions }: { memory: Memory; actions?: ReactNode }) {
  const { scopeName } = useMe();
  const facts = [
    scopeName(memory.scope),
    memory.subject,
    memory.author.name,
    ...memory.tags.map((tag) => `#${tag}`),
  ];
  return (
    <li className={classes.row}>
      <Link href={`/memories/${memory.id}`} className={`prose ${classes.title}`}>
        {memory.content}
      </Link>
      <Group gap={6} mt={6}>
        <MemoryBadges memory={memory} />
        <Aside>
          {facts.filter(Boolean).join(' · ')} · <When time={memory.occurred_at} />
        </Aside>
        {actions && (
          <Group gap={6} ml="auto" pos="relative">
            {actions}
          </Group>
        )}
      </Group>
    </li>
  );
}
