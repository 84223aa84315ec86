import { z } from 'zod';
import {
  ById,
  getBrief,
  getContext,
  getHandoff,
  getMe,
  getMemory,
  notFound,
  Query,
  search,
  Slug,
  Subject,
  Text,
  updateMe,
  VouchError,
} from '#contracts';
import { clientCalled } from './client-names.js';
import { Clients, Context, Found, ShortBrief, ShortMemory } from './results.js';
import { defineTool, type ToolContext } from './tool.js';

const OfScope = z.strictObject({
  scope: Slug.optional().describe('Default: the active client.'),
  slug: Slug.optional().describe('Another name for `scope`.'),
  subject: Subject.optional(),
});

async function briefRequest({ scope, slug, subject }: z.infer<typeof OfScope>, { ask }: ToolContext) {
  if (scope && slug && scope !== slug) throw new VouchError('invalid_request', 'slug: give only scope.');
  const named = scope ?? slug ?? (await ask(getMe, {})).active_client;
  if (named) return { slug: named, subject };
  throw new VouchError(
    'invalid_request',
    'scope: is required, as no client is active. switch_client lists them.',
  );
}

const Link = z.object({ id: z.string(), title: z.string(), url: z.string() });

const linkTo = ({ id, summary }: { id: string; summary: string }, publicUrl: string) => ({
  id,
  title: summary,
  url: `${publicUrl}/memories/${id}`,
});

export const RECALL_TOOLS = [
  defineTool({
    name: 'get_context',
    title: 'Get context',
    description:
      'Use once at the start of a conversation, and when the topic changes. Returns what must always be known and what bears on the topic in query, as text within max_tokens.',
    readOnly: true,
    input: getContext.input,
    output: Context,
    run: (request, { ask }) => ask(getContext, request),
  }),
  defineTool({
    name: 'search_memories',
    title: 'Search memories',
    description:
      'Use before answering about earlier decisions, preferences, people or commitments. Matches by meaning and by exact words. With filters and no query it lists, newest first. For more, repeat the call with next_cursor as cursor. No items means that nothing is known.',
    readOnly: true,
    input: search.input,
    output: Found,
    run: (request, { ask }) => ask(search, request),
  }),
  defineTool({
    name: 'meeting_brief',
    title: 'Meeting brief',
    description:
      'Use to prepare the user for a meeting: the decisions, commitments, stakeholders, preferences and open questions of one scope, as Markdown. For internal use.',
    readOnly: true,
    input: OfScope,
    output: ShortBrief,
    run: async (request, context) => context.ask(getBrief, await briefRequest(request, context)),
  }),
  defineTool({
    name: 'client_handoff',
    title: 'Client handoff',
    description:
      'Use in place of meeting_brief when the result will be shown to the client or another outsider. It leaves out everything sensitive, internal or flagged.',
    readOnly: true,
    input: OfScope,
    output: ShortBrief,
    run: async (request, context) => context.ask(getHandoff, await briefRequest(request, context)),
  }),
  defineTool({
    name: 'switch_client',
    title: 'Switch client',
    description:
      "Use when the user starts working for another client. Searches and notes that name no scope then use that client's, and no other's. With no argument it lists the clients; an empty string sets none.",
    readOnly: false,
    input: z.strictObject({
      active_client: Text.optional().describe("The client's name or slug."),
    }),
    output: Clients,
    async run({ active_client }, { ask }) {
      let me = await ask(getMe, {});
      if (active_client !== undefined)
        me = await ask(updateMe, { active_client: active_client ? clientCalled(active_client, me) : null });
      return { ...me, clients: me.scopes.filter(({ kind }) => kind === 'client') };
    },
  }),
  defineTool({
    name: 'search',
    title: 'Search, for citations',
    description:
      'Finds memories as links, for research that cites its sources; read each with fetch. Otherwise use search_memories.',
    readOnly: true,
    input: z.strictObject({ query: Query }),
    output: z.object({ results: z.array(Link) }),
    async run(request, { ask, publicUrl }) {
      const { items } = await ask(search, request);
      return { results: items.map(({ memory }) => linkTo(memory, publicUrl)) };
    },
  }),
  defineTool({
    name: 'fetch',
    title: 'Read a memory',
    description: 'Reads the whole text of one memory by the id that search gave.',
    readOnly: true,
    input: ById,
    output: Link.extend({ text: z.string(), metadata: ShortMemory.omit({ id: true, content: true }) }),
    async run(request, { ask, publicUrl }) {
      const memory = await ask(getMemory, request);
      if (!memory.is_current) throw notFound('memory');
      return { ...linkTo(memory, publicUrl), text: memory.content, metadata: memory };
    },
  }),
];
