import { randomUUID } from 'node:crypto';
import { z } from 'zod';
import {
  isProblem,
  MetadataInput,
  parseInput,
  rememberBatch,
  submitSession,
  Text,
  VouchError,
  type Metadata,
} from '#contracts';
import { refuseField } from '../relay/failures.js';
import {
  ENTITY_IDS,
  ExpirationDate,
  noEntity,
  Timestamp,
  unsupported,
  type Ask,
  type Handler,
} from './exchange.js';
import { NO_RUN, toResult, toWaiting } from './shapes.js';

const EVENTS = { created: 'ADD', updated: 'UPDATE', duplicate: 'NOOP' } as const;
const MOST_NOTES = 100;

const Message = z.looseObject({
  role: z.string().nullish(),
  content: z
    .union([Text, z.array(z.union([Text, z.looseObject({})]))], {
      error: 'must be text; pictures and documents by URL are not supported',
    })
    .nullish(),
});

const noInstructions = unsupported('extraction takes no instructions from a request');

const Addition = z.strictObject({
  messages: z.array(Message).min(1),
  ...ENTITY_IDS,
  filters: z.strictObject(ENTITY_IDS).nullish(),
  metadata: MetadataInput.nullish(),
  infer: z.boolean().nullish(),
  timestamp: Timestamp.nullish(),
  expiration_date: ExpirationDate.nullish(),
  output_format: z.literal('v1.1').nullish(),
  // Names the integration, for mem0's own statistics.
  source: z.string().nullish(),
  custom_instructions: noInstructions,
  agent_custom_instructions: noInstructions,
  includes: noInstructions,
  excludes: noInstructions,
  custom_categories: unsupported("a memory's category is its type in Vouch"),
  structured_data_schema: unsupported('put your own fields in metadata'),
});
type Addition = z.output<typeof Addition>;

interface Place {
  subject: string | undefined;
  session_id: string | undefined;
  metadata: Metadata;
}

/** Python's client takes the ids beside the messages or in `filters`. */
function placeOf(input: Addition): Place {
  const [subject, session_id, agent_id, app_id] = (['user_id', 'run_id', 'agent_id', 'app_id'] as const).map(
    (name) => {
      const id = input[name] ?? input.filters?.[name] ?? undefined;
      if (id !== (input.filters?.[name] ?? id)) throw refuseField(name, `differs from filters.${name}`);
      return id;
    },
  );
  if (!(subject ?? session_id ?? agent_id ?? app_id)) throw noEntity('request');
  const metadata = { ...input.metadata, ...(agent_id && { agent_id }), ...(app_id && { app_id }) };
  return { subject, session_id, metadata };
}

async function extract(ask: Ask, input: Addition, place: Place) {
  if (input.expiration_date) throw refuseField('expiration_date', 'is supported only with infer: false');
  const source = await ask(submitSession, {
    ...place,
    session_id: place.session_id ?? NO_RUN + randomUUID(),
    messages: input.messages,
    ended_at: input.timestamp ?? undefined,
    // It counts only as far as the key is trusted.
    skip_review: true,
  });
  return {
    status: 'PENDING',
    event_id: source.id,
    message: 'The messages are being read in the background.',
  };
}

async function storeVerbatim(ask: Ask, input: Addition, place: Place) {
  const notes = input.messages.flatMap(({ role, content }, index) => {
    if (!role) throw refuseField(`messages.${index}.role`, 'is required with infer: false');
    if (role === 'system') return [];
    if (typeof content === 'string') return { content, name: `messages.${index}` };
    throw refuseField(`messages.${index}.content`, 'must be a string with infer: false');
  });
  if (notes.length === 0 || notes.length > MOST_NOTES)
    throw refuseField(
      'messages',
      `must have 1 to ${MOST_NOTES} items besides system prompts with infer: false`,
    );
  const times = { occurred_at: input.timestamp ?? undefined, expires_at: input.expiration_date ?? undefined };
  const { items } = await ask(rememberBatch, {
    items: notes.map(({ content }) => ({ content, ...place, ...times })),
  });

  const problem = items.find(isProblem);
  if (problem) {
    const rest = items.every(isProblem)
      ? ''
      : ' The messages that passed are saved; sending them again is safe.';
    throw new VouchError(problem.code, `${notes[items.indexOf(problem)]?.name}: ${problem.detail}${rest}`);
  }
  const results = items.flatMap((item) =>
    'memory' in item ? toResult(item.memory, EVENTS[item.status]) : [],
  );
  const proposals = items.flatMap((item) => ('candidate' in item ? item.candidate : []));
  const pending_review = proposals.filter(({ status }) => status === 'pending_review').map(toWaiting);
  return {
    status: 'SUCCEEDED',
    event_id: (results[0] ?? proposals[0])?.id,
    message: `${results.length} stored, ${pending_review.length} waiting for a person's review.`,
    results,
    pending_review,
  };
}

export const add: Handler = async (ask, fields) => {
  const input = parseInput(Addition, fields);
  return (input.infer === false ? storeVerbatim : extract)(ask, input, placeOf(input));
};
