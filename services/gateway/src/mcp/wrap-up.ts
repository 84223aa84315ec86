import type { GetPromptResult } from '@modelcontextprotocol/server';

const TEXT = `Look back over our conversation and propose what is worth remembering for months, in one call to submit_memory_candidates.

Propose decisions with their reasons, fixes that worked with their causes, my preferences and standing instructions, lasting facts (also those said in passing), corrections, dated events, and commitments with their due_at.

- Write each as one short statement that stands alone, in the language that I used, with names in place of pronouns and calendar dates in place of words such as "tomorrow". Add no name, figure or negation that was not said.
- Give exact quotes as evidence. What you said counts only if I confirmed or chose it: then quote us both.
- Give a type, and a confidence from 0 to 1.
- Leave out small talk, one-off requests, finished tasks, hypotheticals, role-play, advice that I turned down, other people's text that I pasted or had you draft, secrets, whatever I asked you not to remember, and whatever you recalled from Vouch or have already proposed.

Give at most 20, the most useful first. If nothing is worth keeping, say so and call nothing. Otherwise tell me what you proposed, and that it awaits approval at its review_url.`;

export const WRAP_UP = {
  name: 'wrap_up',
  listing: { title: 'Wrap up', description: 'Propose what this conversation taught, with quotes.' },
  result: { messages: [{ role: 'user', content: { type: 'text', text: TEXT } }] } satisfies GetPromptResult,
};
