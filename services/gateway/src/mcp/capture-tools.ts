import { z } from 'zod';
import {
  completeCommitment,
  completeMemory,
  hideMemory,
  Id,
  listCandidates,
  Note,
  propose,
  remember,
  SeenVersion,
  submitSource,
  Text,
  VouchError,
} from '#contracts';
import { isFields } from '../relay/json.js';
import { Candidates, Outcome, Outcomes, Sources } from './results.js';
import { defineTool, parseArguments } from './tool.js';

const REVIEWED =
  'If the status is pending_review, tell the user that it awaits approval at review_url; do not send it again.';

const batchOf = <Item extends z.ZodType>(item: Item) =>
  z.strictObject({ items: z.array(item).min(1).max(20) });

export const CAPTURE_TOOLS = [
  defineTool({
    name: 'remember',
    title: 'Remember',
    description: `Use when the user asks you to remember something. Pass their wording: "Quick note:", "Store as a decision:" and "tag this as budget" are understood. ${REVIEWED}`,
    readOnly: false,
    input: Note.pick({ content: true, scope: true, subject: true, session_id: true }),
    output: Outcome,
    run: (note, { ask }) => ask(remember, note),
  }),
  defineTool({
    name: 'store_memory',
    title: 'Store a memory',
    description: `Use in place of remember when you set the type, tags, dates or what it supersedes yourself. Write one statement that stands alone, with names and dates spelled out. ${REVIEWED}`,
    readOnly: false,
    input: Note,
    output: Outcome,
    run: (note, { ask }) => ask(remember, note),
  }),
  defineTool({
    name: 'submit_memory_candidate',
    title: 'Propose a memory',
    description:
      "Use when you notice a lasting preference, decision, fact or commitment that the user did not ask you to save. Quote the user's words as evidence. A person reviews it before anyone can recall it.",
    readOnly: false,
    input: propose.input,
    output: Outcome,
    run: (proposal, { ask }) => ask(propose, proposal),
  }),
  defineTool({
    name: 'submit_memory_candidates',
    title: 'Propose several memories',
    description:
      'Use after a fix that worked, after a decision, and when a conversation ends, to propose up to 20 things that it taught. Each is one statement that stands alone, with exact quotes as evidence. A person reviews them. An item that is refused fails alone: send only that one again.',
    readOnly: false,
    input: batchOf(z.unknown()),
    listedInput: batchOf(propose.input),
    output: Outcomes,
    async run({ items }, { ask }) {
      const answers: z.input<typeof Outcomes>['items'] = [];
      for (const [part, item] of items.entries()) {
        try {
          const fields = isFields(item) ? item : { content: item };
          answers.push(await ask(propose, parseArguments(propose.input, fields), part));
        } catch (error) {
          // These are no fault of the item, and would meet every other one too.
          if (!(error instanceof VouchError) || ['unauthenticated', 'unavailable'].includes(error.code))
            throw error;
          answers.push({ code: error.code, detail: error.message });
        }
      }
      return { items: answers };
    },
  }),
  defineTool({
    name: 'list_memory_candidates',
    title: 'List your proposals',
    description:
      'Use to see whether what you proposed is still waiting, approved or rejected. Only people review.',
    readOnly: true,
    input: listCandidates.input,
    output: Candidates,
    run: (filters, { ask }) => ask(listCandidates, filters),
  }),
  defineTool({
    name: 'ingest_transcript',
    title: 'Hand in a transcript',
    description:
      'Use when the user gives you a meeting transcript or a document to learn from. It is read in the background, and what is worth keeping is proposed for review. Sending it again adds nothing twice.',
    readOnly: false,
    input: submitSource.input
      .omit({ content_base64: true })
      .extend({ content: Text.describe('The whole text, unchanged.') }),
    output: Sources,
    run: (source, { ask }) => ask(submitSource, source),
  }),
  defineTool({
    name: 'complete_commitment',
    title: 'Mark a commitment as done',
    description: `Use when the user says that something promised is done. Describe it in query. If the status is ambiguous, ask which of the matches is meant and call again with its id alone. ${REVIEWED}`,
    readOnly: false,
    input: completeCommitment.input.partial().extend({ id: Id.optional(), version: SeenVersion }),
    output: Outcome,
    async run({ id, version, query, ...where }, { ask }) {
      if (id) return ask(completeMemory, { id, version });
      if (version) throw new VouchError('invalid_request', 'version: goes with id, not with query.');
      if (query) return ask(completeCommitment, { query, ...where });
      throw new VouchError(
        'invalid_request',
        'query: is required, unless you give the id of the commitment.',
      );
    },
  }),
  defineTool({
    name: 'hide_memory',
    title: 'Hide a memory',
    description: `Use when the user says that a memory is outdated or wrong. It leaves recall, and a person can restore it. ${REVIEWED}`,
    readOnly: false,
    input: z.strictObject({ id: Id.describe('From search_memories.'), version: SeenVersion }),
    output: Outcome,
    run: (memory, { ask }) => ask(hideMemory, memory),
  }),
];
