import type { Evidence } from '#contracts';
import { termsOf } from '#text';
import { evidenceOf } from '../candidates/candidate.js';
import type { Choice, Excerpt } from '../choosing/choose.js';
import { isAssistants, type Statement, textOf } from '../choosing/statements.js';
import { withoutMarkup } from '../language/filler.js';
import { anyPhrase, capitalise, shareIn } from '../language/words.js';
import { asSentence } from './excerpt.js';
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
const TOPIC = { leastWords: 6, turnsBack: 2, longestWithAnswer: 230, mostAlreadySaid: 0.5 };

const evidenceFor = (...excerpts: Excerpt[]): Evidence[] =>
  excerpts.flatMap(({ statement }) => statement.evidence);
const unpunctuated = (text: string): string => text.replace(/[.:]$/, '');
const isQuestion = ({ statement }: Excerpt): boolean => /[?？]\W*$/.test(textOf(statement));

/** What the person had brought up when an assistant answered, if the answer does not say so itself. */
function topicOf(answer: Excerpt, all: Statement[]): Excerpt | undefined {
  const told = all
    .slice(0, all.indexOf(answer.statement))
    .filter((statement) => !isAssistants(statement) && statement.words.length >= TOPIC.leastWords);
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

/** "Go with 2" is told with the option that it names. */
function chosenOption(reply: Excerpt, voice: Voice, all: Statement[]): Wording | undefined {
  const offer = all
    .slice(0, all.indexOf(reply.statement))
    .findLast(({ chunk }) => chunk !== reply.statement.chunk);
  if (!offer || !isAssistants(offer) || REFUSES.test(reply.text)) return undefined;
  const quote = optionPicked(reply.text, offer.chunk);
  if (!quote) return undefined;
  const option = { statement: offer, text: asSentence(withoutMarkup(quote)) };
  const topic = topicOf(option, all);
  const ownTerms = termsOf(reply.text).filter((term) => !termsOf(quote).includes(term));
  const remark = ownTerms.length > 5 ? ` In their words: "${reply.text}"` : '';
  return {
    content: `${capitalise(voice.nameOf(reply))} ${topic && !remark ? `raised "${topic.text}" and ` : ''}chose: ${option.text}${remark}`,
    evidence: [evidenceOf(offer.chunk, quote), ...(topic && !remark ? evidenceFor(topic) : [])],
  };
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

/** Wording that makes sense to a reader who has not seen the source, and the quotes that it rests on. */
export async function standalone(choice: Choice, voice: Voice, all: Statement[]): Promise<Wording> {
  const { excerpts, support, type } = choice;
  const own = { ...excerpts[0], text: excerpts.map(({ text }) => text).join(' ') };
  const mayPick = type === 'decision' || type === 'preference';
  const { content, evidence } =
    support && isAssistants(own.statement)
      ? await confirmedAnswer(own, support, voice, all)
      : ((mayPick ? chosenOption(own, voice, all) : undefined) ?? {
          content: await (support ? withSupport(own, support, choice, voice) : voice.reported(own)),
          evidence: support?.statement.evidence ?? [],
        });
  return { content, evidence: [...evidenceFor(...excerpts), ...evidence] };
}
