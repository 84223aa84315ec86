import { BLANK_STATEMENT, VouchError, withIsoTimes } from '#contracts';
import type { Candidate, Key, Memory, Person, Source } from '#contracts';

const id = (last: number) => `0195f3a2-7c1e-7d40-9b55-3f6a1c2d8e0${last}`;
const at = '2026-03-02T09:30:00.000Z';
const dana = { id: id(2), name: 'Dana' };
const agent = { id: id(3), name: 'Support agent' };
const content = 'The launch moves to 12 May 2026.';

const about = { content, type: 'decision', scope: 'general', subject: null, sensitivity: 'open' } as const;

const memory: Memory = {
  ...withIsoTimes(BLANK_STATEMENT),
  id: id(1),
  ...about,
  summary: content,
  tags: ['launch'],
  flags: [],
  tier: 'warm',
  confidence: 0.9,
  is_current: true,
  completed_at: null,
  conflicts: [],
  author: dana,
  provenance: {
    assistant: agent,
    session_id: 'chat-4711',
    source_id: id(4),
    candidate_id: id(5),
    approved_by: dana,
  },
  occurred_at: at,
  valid_until: null,
  supersedes: [],
  superseded_by: null,
  due_at: null,
  expires_at: null,
  metadata: {},
  created_at: at,
  updated_at: at,
  version: 1,
};

const candidate: Candidate = {
  ...withIsoTimes(BLANK_STATEMENT),
  id: id(5),
  status: 'pending_review',
  action: 'add',
  target_memory_id: null,
  ...about,
  flags: [],
  confidence: 0.9,
  evidence: [{ quote: 'We decided to move the launch to 12 May.', turn: 0 }],
  assistant: agent,
  person: dana,
  session_id: 'chat-4711',
  source_id: id(4),
  already_known: [],
  replaces: [],
  due_at: null,
  expires_at: null,
  metadata: {},
  memory_id: null,
  review_url: `https://vouch.example.com/inbox/${id(5)}`,
  created_at: at,
};

const source: Source = {
  id: id(4),
  kind: 'session',
  scope: 'general',
  session_id: 'chat-4711',
  filename: null,
  status: 'done',
  speakers: [],
  message_count: 2,
  new_chunks: 2,
  proposed: 1,
  held: 0,
  stored: 0,
  already_known: 0,
  cut: 0,
  ungrounded: 0,
  warnings: [],
  error: null,
  created_at: at,
};

const person: Person = {
  ...dana,
  email: 'dana@example.com',
  role: 'editor',
  personal_scope: 'dana',
  created_at: at,
};

const key: Key = {
  ...agent,
  person: dana,
  person_id: dana.id,
  trusted: false,
  trusted_for: null,
  may_erase_subjects: false,
  label: 'proposes for review',
  scopes: ['general'],
  max_sensitivity: 'open',
  expires_at: null,
  revoked_at: null,
  last_used_at: null,
  created_at: at,
};

/** Invented examples, by the name of the schema that they illustrate. */
export const EXAMPLES: Record<string, object> = {
  Memory: memory,
  Candidate: candidate,
  Source: source,
  Person: person,
  Key: key,
  Problem: new VouchError('invalid_request', 'content: is required.').toProblem(),
};
