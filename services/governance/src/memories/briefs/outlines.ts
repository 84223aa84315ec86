import type { MemoryType } from '#contracts';

export interface Section {
  key: string;
  title: string;
  types: MemoryType[];
  /** How many of the latest memories it holds. */
  most: number;
  oldestFirst?: boolean;
}

export interface Outline {
  /** How it is named on recall receipts. */
  via: string;
  title: string;
  sections: Section[];
  clientSafe: boolean;
}

const MOST_IN_FULL = 1000;

const outcomes = (most: number): Section => ({
  key: 'outcomes',
  title: 'Outcomes',
  types: ['campaign_outcome'],
  most,
  oldestFirst: true,
});

const sections = (most: number, notes: Pick<Section, 'title' | 'most'>): Section[] => [
  { key: 'decisions', title: 'Decisions', types: ['decision'], most },
  { key: 'commitments', title: 'Commitments', types: ['commitment'], most },
  { key: 'stakeholders', title: 'Stakeholders', types: ['stakeholder'], most },
  { key: 'preferences', title: 'Preferences', types: ['preference'], most },
  { key: 'questions', title: 'Open questions', types: ['question'], most },
  outcomes(most),
  { key: 'notes', types: ['fact', 'customer_feedback', 'process', 'lesson', 'correction'], ...notes },
];

export const MEETING_BRIEF: Outline = {
  via: 'brief',
  title: 'Meeting brief',
  sections: sections(100, { title: 'Recent notes', most: 30 }),
  clientSafe: false,
};

export const HANDOFF: Outline = {
  via: 'handoff',
  title: 'Handoff',
  sections: sections(MOST_IN_FULL, { title: 'Notes', most: MOST_IN_FULL }),
  clientSafe: true,
};

export const CAMPAIGN_HISTORY: Outline = {
  via: 'campaign_history',
  title: 'Campaign history',
  sections: [outcomes(MOST_IN_FULL)],
  clientSafe: false,
};
