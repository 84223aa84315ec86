import { Badge } from '@mantine/core';
import {
  CalendarClock,
  CircleHelp,
  Gavel,
  GraduationCap,
  Heart,
  Info,
  ListTodo,
  Lock,
  type LucideIcon,
  MessageSquareQuote,
  PencilLine,
  ShieldAlert,
  TrendingUp,
  UserRound,
  Workflow,
} from 'lucide-react';
import type { Flag, MemoryType, Sensitivity } from '#contracts';
import { hasPassed, When } from './When.js';
import { FLAG_NAMES, SENSITIVITY_NAMES, TYPE_NAMES } from './words.js';

export const TYPE_ICONS: Record<MemoryType, LucideIcon> = {
  decision: Gavel,
  fact: Info,
  preference: Heart,
  commitment: ListTodo,
  stakeholder: UserRound,
  campaign_outcome: TrendingUp,
  question: CircleHelp,
  customer_feedback: MessageSquareQuote,
  process: Workflow,
  lesson: GraduationCap,
  correction: PencilLine,
};

export function TypeBadge({ type }: { type: MemoryType }) {
  const Icon = TYPE_ICONS[type];
  return <Badge leftSection={<Icon />}>{TYPE_NAMES[type]}</Badge>;
}

/** For a commitment that is still open. */
export function DueBadge({ time }: { time: string | null }) {
  if (!time) return null;
  const overdue = hasPassed(time);
  return (
    <Badge color={overdue ? 'red' : undefined} leftSection={<CalendarClock />}>
      {overdue ? 'Overdue since' : 'Due'} <When time={time} as="utcDay" />
    </Badge>
  );
}

/** Open is the usual case, and gets none. */
export function SensitivityBadge({ sensitivity }: { sensitivity: Sensitivity }) {
  if (sensitivity === 'open') return null;
  return (
    <Badge color="yellow" leftSection={<Lock />}>
      {SENSITIVITY_NAMES[sensitivity]}
    </Badge>
  );
}

export function FlagBadges({ flags }: { flags: Flag[] }) {
  return flags.map((flag) => (
    <Badge key={flag} color={flag === 'injection' ? 'red' : 'yellow'} leftSection={<ShieldAlert />}>
      {FLAG_NAMES[flag]}
    </Badge>
  ));
}
