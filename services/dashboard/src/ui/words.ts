import type { Flag, MemoryType, Role, Sensitivity } from '#contracts';

export const TYPE_NAMES: Record<MemoryType, string> = {
  decision: 'Decision',
  fact: 'Fact',
  preference: 'Preference',
  commitment: 'Commitment',
  stakeholder: 'Stakeholder',
  campaign_outcome: 'Campaign outcome',
  question: 'Question',
  customer_feedback: 'Customer feedback',
  process: 'Process',
  lesson: 'Lesson',
  correction: 'Correction',
};

export const FLAG_NAMES: Record<Flag, string> = {
  injection: 'Instructs an agent',
  secret: 'Credential',
  pii: 'Personal data',
  confidential: 'Confidential',
};

export const SENSITIVITY_NAMES: Record<Sensitivity, string> = {
  open: 'Open',
  sensitive: 'Sensitive',
  internal: 'Internal',
};

export const ROLE_NAMES: Record<Role, string> = {
  owner: 'Owner',
  editor: 'Editor',
  va: 'VA',
  viewer: 'Viewer',
};

export const optionsOf = (names: Record<string, string>) =>
  Object.entries(names).map(([value, label]) => ({ value, label }));

export const count = (amount: number, one: string, many = `${one}s`) =>
  `${amount.toLocaleString('en')} ${amount === 1 ? one : many}`;

export const percent = (share: number) => `${Math.round(share * 100)}%`;

/** Nothing when there is none, so that its row is left out. */
export const metadataLine = (metadata: object) =>
  Object.entries(metadata)
    .map(([name, value]) => `${name}: ${JSON.stringify(value)}`)
    .join(', ');

export const capitalised = (text: string) => text.charAt(0).toUpperCase() + text.slice(1);

const DAY_MS = 86_400_000;
export const daysFromNow = (days: number, now = Date.now()) => new Date(now + days * DAY_MS).toISOString();
