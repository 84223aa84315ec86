import type { Evidence } from '#contracts';
import { termsOf } from '#text';
import { evidenceOf } from '../candidates/candidate.js';
import type { Choice, Excerpt } from '../choosing/choose.js';
import { typeHeadedBy } from '../choosing/headings.js';
import { isAssistants, type Statement, textOf } from '../choosing/statements.js';
import { withoutMarkup } from '../language/filler.js';
import { anyPhrase, capitalise, shareIn } from '../language/words.js';
import { optionPicked } from './options.js';
import type { Voice } from './voice.js';

export interface Wording {
  content: string;
  evidence: Evidence[];
}

const REQUEST =
  /^(?:[\p{L}-]+, )?(?:can|could|would|will) you (?:please |also )?(.+?)(?:, [\p{L}-]+)?[?.]$/iu;
const BARE_ASSENT =
  /^(?:(?:yes|yeah|yep|sure|ok|okay|will do|of course|absolutely|no problem|on it|can do|I will|I can|I'll do (?:it|that))[,.!]* ?)+$/i;
const REFUSES = anyPhrase(`no, not, never, neither, \\w+n't, dont, skip, drop, avoid, instead, rather than`);
const GIVES_REASON = anyPhrase('because, since, but, if, unless');
const LEAST_SHARE_REPEATED = 0.4;
const TOPIC = { leastWords: 6, turnsBack: 2, longestWithAnswer: 230, mostAlreadySaid: 0.5 };
const STATEMENTS_IN_VIEW = 200;

const saidBefore = ({ statement: { position } }: Excerpt, all: Statement[]): Statement[] =>
  all.slice(Math.max(0, position - STATEMENTS_IN_VIEW), position);
const evidenceFor = (...excerpts: Excerpt[]): Evidence[] =>
  excerpts.flatMap(({ statement }) => statement.evidence);
const unpunctuated = (text: string): string => text.replace(/[.:;,]$/, '');
const isQuestion = ({ statement }: Excerpt): boolean => /[?？]\W*$/.test(textOf(statement));

/** What the person had brought up when an assistant answered, if the answer does not say so itself. */
function topicOf(answer: Excerpt, all: Statement[]): Excerpt | undefined {
  const told = saidBefore(answer, all).filter(
    (statement) => !isAssistants(statement) && statement.words.length >= TOPIC.leastWords,
  );
  const openings = told.filter(({ chunk }, at) => chunk !== told[at - 1]?.chunk).slice(-TOPIC.turnsBack);
  const terms = new Set(termsOf(answer.text));
  const shareSaid = (statement: Statement): number => shareIn(new Set(termsOf(textOf(statement))), terms);
  // An earlier turn may be about something else, so it must have a word of the answer.
  const statement = openings.find((one) => shareSaid(one) > 0) ?? openings.at(-1);
  if (!statement || shareSaid(statement) >= TOPIC.mostAlreadySaid) return undefined;
  const text = unpunctuated(withoutMarkup(textOf(statement)));
  return text.length + answer.text.length > TOPIC.longestWithAnswer ? undefined : { statement, text };
}

async function confirmedAnswer(
  answer: Excerpt,
  confirmation: Excerpt,
  voice: Voice,
  all: Statement[],
): Promise<Wording> {
  const topic = topicOf(answer, all);
  const act = topic ? `raised "${topic.text}" and confirmed the answer` : "confirmed the assistant's answer";
  const said = (await voice.renamed(answer)) ?? (await voice.quoted(answer));
  return {
    content: `${capitalise(voice.nameOf(confirmation))} ${act}: ${said}`,
    evidence: evidenceFor(confirmation, ...(topic ? [topic] : [])),
  };
}

/** The assistant's option that a reply names by its number, or repeats in its own words. */
function optionOf(reply: Excerpt, support: Excerpt | undefined, all: Statement[]): Excerpt | undefined {
  const offer = saidBefore(reply, all).findLast(({ chunk }) => chunk !== reply.statement.chunk);
  if (!offer || !isAssistants(offer) || REFUSES.test(reply.text)) return undefined;
  const quote = optionPicked(reply.text, offer.chunk);
  if (quote)
    return {
      statement: { ...offer, evidence: [evidenceOf(offer.chunk, quote)] },
      text: withoutMarkup(quote),
    };
  const isRepeated =
    support?.statement.chunk === offer.chunk &&
    /^\d[.)] /.test(textOf(support.statement)) &&
    shareIn(new Set(termsOf(support.text)), new Set(termsOf(reply.text))) >= LEAST_SHARE_REPEATED;
  return isRepeated ? support : undefined;
}

/** "Go with 2" is told with the option, and with the reply's reason if it gives one. */
function chosenOption(reply: Excerpt, option: Excerpt, voice: Voice, all: Statement[]): Wording {
  const name = capitalise(voice.nameOf(reply));
  const chose = `chose "${unpunctuated(option.text).replace(/^"(.*)"$/, '$1')}"`;
  if (GIVES_REASON.test(reply.text))
    return { content: `${name} ${chose}, and said: "${reply.text}"`, evidence: evidenceFor(option) };
  const topic = topicOf(option, all);
  return topic
    ? { content: `${name} raised "${topic.text}" and ${chose}.`, evidence: evidenceFor(option, topic) }
    : { content: `${name} ${chose}.`, evidence: evidenceFor(option) };
}

/** "Can you send the deck?" and "Sure" are together one commitment, of whoever answered. */
async function acceptedRequest(reply: Excerpt, request: Excerpt, voice: Voice): Promise<string | undefined> {
  const task = REQUEST.exec(request.text)?.[1];
  if (!task || !BARE_ASSENT.test(reply.text)) return undefined;
  const promise = await voice.renamed({ ...request, text: `To ${task}.` });
  return promise && `${capitalise(voice.nameOf(reply))} will ${promise.slice('To '.length)}`;
}

async function withSupport(own: Excerpt, support: Excerpt, { type }: Choice, voice: Voice): Promise<string> {
  const name = voice.nameOf(own);
  if (voice.nameOf(support) === name) {
    const isHeading =
      support.statement.startsLine &&
      own.statement.startsLine &&
      !/[.!?。]\W*$/.test(textOf(support.statement));
    if (isHeading && typeHeadedBy(support.text)) return voice.reported(own);
    return voice.reported({
      ...own,
      text: `${isHeading ? `${unpunctuated(support.text)}:` : support.text} ${own.text}`,
    });
  }
  if (own.statement.language !== 'en') return `${await voice.reported(support)} ${await voice.reported(own)}`;
  const promise = type === 'commitment' && (await acceptedRequest(own, support, voice));
  if (promise) return promise;
  const asked = await voice.quoted({ ...support, text: unpunctuated(support.text) });
  const opening = isQuestion(support) ? `Asked ${asked}` : `To ${voice.nameOf(support)}'s ${asked}`;
  return `${opening}, ${name} replied: ${await voice.quoted(own)}`;
}

async function wordingOf(own: Excerpt, choice: Choice, voice: Voice, all: Statement[]): Promise<Wording> {
  const { support, type } = choice;
  if (support && isAssistants(own.statement)) return confirmedAnswer(own, support, voice, all);
  const option = (type === 'decision' || type === 'preference') && optionOf(own, support, all);
  if (option) return chosenOption(own, option, voice, all);
  if (support)
    return { content: await withSupport(own, support, choice, voice), evidence: evidenceFor(support) };
  return { content: await voice.reported(own), evidence: [] };
}

/** Wording that makes sense to a reader who has not seen the source, and the quotes that it rests on. */
export async function standalone(choice: Choice, voice: Voice, all: Statement[]): Promise<Wording> {
  const { excerpts } = choice;
  const own = { ...excerpts[0], text: excerpts.map(({ text }) => text).join(' ') };
  const { content, evidence } = await wordingOf(own, choice, voice, all);
  return { content, evidence: [...evidenceFor(...excerpts), ...evidence] };
}
