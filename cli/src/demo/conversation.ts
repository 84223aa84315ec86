export const CLIENT = { slug: 'harbourlight', name: 'Harbourlight Coffee', kind: 'client' };

const user = (content: string) => ({ role: 'user', name: 'Noor', content });
const assistant = (content: string) => ({ role: 'assistant', content });

export const BUDGET = '40,000';

export const MESSAGES = [
  user('Morning! I just got off the call with Harbourlight Coffee.'),
  assistant('Good morning. How did it go?'),
  user(
    `Really well. We decided to cap the Harbourlight ad budget at ${BUDGET} euros for the spring campaign.`,
  ),
  user('Harbourlight prefers short weekly updates over monthly slide decks.'),
  assistant('Noted. Is anything due soon?'),
  user('I will send the revised media plan to Harbourlight by Friday.'),
  assistant('Good luck with it!'),
];

/** Shares no word with the conversation. */
export const QUESTION = 'How much can be spent on marketing?';
