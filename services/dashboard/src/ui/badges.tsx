import { Badge } from '@mantine/core';
import {
  CircleHelp,
  Gavel,
  GraduationCap,
  Heart,
  Info,
  ListTodo,
  type LucideIcon,
  MessageSquareQuote,
  PencilLine,
  ShieldAlert,
  TrendingUp,
  UserRound,
  Workflow,
} from 'lucide-react';
import type { Flag, MemoryType } from '#contracts';
import { FLAG_NAMES, TYPE_NAMES } from './words.js';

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

export function FlagBadges({ flags }: { flags: Flag[] }) {
  return flags.map((flag) => (
    <Badge key={flag} color={flag === 'injection' ? 'red' : 'yellow'} leftSection={<ShieldAlert />}>
      {FLAG_NAMES[flag]}
    </Badge>
  ));
}
