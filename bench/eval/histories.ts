import { z } from 'zod';
import { readRows } from './data.js';

const Question = z.object({
  question: z.string(),
  kind: z.string(),
  /** The ids of the messages that hold the answer. */
  evidence: z.array(z.string()),
  figures: z.array(z.string()),
  /** The messages with a value that has since changed. */
  stale: z.array(z.string()),
});
export type Question = z.infer<typeof Question>;

const Message = z.object({
  id: z.string(),
  role: z.string(),
  content: z.string(),
  name: z.string().optional(),
});

/** One end user's conversations, and the questions asked afterwards. */
export const History = z.object({
  id: z.string(),
  sessions: z.array(z.object({ id: z.string(), at: z.string(), messages: z.array(Message) })),
  questions: z.array(Question),
});
export type History = z.infer<typeof History>;

const Turn = z.object({ id: z.string(), speaker: z.string(), text: z.string() });
const Conversation = z.object({
  id: z.string(),
  sessions: z.array(z.object({ id: z.string(), at: z.string(), turns: z.array(Turn) })),
  questions: z.array(z.object({ question: z.string(), category: z.int(), evidence: z.array(z.string()) })),
});

/** By category, from 1. The fifth is unanswerable. */
const LOCOMO_KINDS = ['multi-hop', 'temporal', 'open-domain', 'single-hop'];

/** With only those questions that have an answer and evidence for it. */
export const readLocomo = (): History[] =>
  readRows('locomo.jsonl', Conversation).map(({ id, sessions, questions }) => ({
    id,
    sessions: sessions.map(({ turns, ...session }) => ({
      ...session,
      messages: turns.map((turn) => ({ id: turn.id, role: 'user', name: turn.speaker, content: turn.text })),
    })),
    questions: questions.flatMap(({ question, category, evidence }) => {
      const kind = LOCOMO_KINDS[category - 1];
      return kind && evidence.length > 0 ? { question, kind, evidence, figures: [], stale: [] } : [];
    }),
  }));
