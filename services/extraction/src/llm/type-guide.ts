import type { MemoryType } from '#contracts';

const MEANINGS: Record<MemoryType, string> = {
  decision: 'a choice that was made',
  fact: 'something that is so',
  preference: 'what someone likes, dislikes or always wants',
  commitment: 'something that someone has to do',
  stakeholder: 'who a person is and what they decide',
  campaign_outcome: 'how a marketing effort performed',
  question: 'something that is still open',
  customer_feedback: 'what customers think',
  process: 'how something is routinely done',
  lesson: 'what experience taught',
  correction: 'it puts right something said before',
};

export const TYPE_GUIDE = `Types:\n${Object.entries(MEANINGS)
  .map(([type, meaning]) => `- ${type}: ${meaning}`)
  .join('\n')}`;
