import { describe, expect, it } from 'vitest';
import { termsOf } from '#text';
import { floorsFor } from './floor.js';
import { DAY_MS } from './period.js';
import { narrowingOf } from './narrowing.js';
import { readQuery } from './query.js';
import { rank, type Nominee } from './rank.js';

const now = Date.UTC(2026, 5, 17, 12);
const daysAgo = (days: number) => now - days * DAY_MS;

type Given = Partial<Nominee> & { text: string };

/** The positions of the given memories, as they are ranked. */
function ranking(query: string, given: Given[], reader = 'search'): number[] {
  const nominees = given.map(({ text, ...fields }, seq): Nominee => {
    const terms = termsOf(text);
    const frequencies = new Map(terms.map((term) => [term, terms.filter((other) => other === term).length]));
    const defaults = {
      tier: 'warm',
      occurredAt: now,
      similarity: 0,
      type: 'fact',
      previousSeq: null,
    } as const;
    return { id: String(seq), seq, opening: text, length: terms.length, frequencies, ...defaults, ...fields };
  });
  const having = (term: string) => nominees.filter(({ frequencies }) => frequencies.has(term)).length;
  const statistics = {
    memories: 100,
    averageLength: 6,
    memoriesWith: new Map(termsOf(query).map((term) => [term, having(term)])),
  };
  return rank(
    readQuery(query, now, narrowingOf(query, now)),
    nominees,
    statistics,
    floorsFor(reader, 100),
    reader,
  ).map(({ id }) => Number(id));
}

const conversation = (...turns: [text: string, similarity: number][]): Given[] =>
  turns.map(([text, similarity], seq) => ({
    text,
    similarity,
    previousSeq: seq > 0 ? seq - 1 : null,
  }));

describe('ranking', () => {
  it('R4 puts a preference before a somewhat nearer fact in a context, and not in a search', () => {
    const given: Given[] = [
      { text: 'The grant closes in May.', similarity: 0.55 },
      { text: 'Write dates day first.', similarity: 0.4, type: 'preference' },
    ];
    expect(ranking('next deadline', given, 'context')).toEqual([1, 0]);
    expect(ranking('next deadline', given)).toEqual([0, 1]);
  });

  it('R3 puts 0.85 from last week above 0.87 from six months ago', () => {
    const recent = { text: 'one', similarity: 0.85, occurredAt: daysAgo(7) };
    const old = { text: 'two', similarity: 0.87, occurredAt: daysAgo(182) };
    expect(ranking('budget', [recent, old])).toEqual([0, 1]);
  });

  it('R3 does not lift a poor match over a good one, even from the future', () => {
    const good = { text: 'one', similarity: 0.7, occurredAt: daysAgo(3000) };
    const poor = { text: 'two', similarity: 0.55, occurredAt: daysAgo(-3000) };
    expect(ranking('budget', [good, poor])).toEqual([0, 1]);
  });

  it('R4 puts warm before cold only at like relevance', () => {
    const warm = { text: 'one', similarity: 0.6 };
    expect(ranking('budget', [warm, { text: 'two', similarity: 0.64, tier: 'cold' }])).toEqual([0, 1]);
    expect(ranking('budget', [warm, { text: 'two', similarity: 0.8, tier: 'cold' }])).toEqual([1, 0]);
  });

  it('R2 drops a memory that shares one word of several, and keeps one that has them all', () => {
    const one = { text: 'The plate is cracked', similarity: 0.05 };
    const all = { text: 'Plate tectonics theory came up at lunch', similarity: -0.2 };
    expect(ranking('plate tectonics theory', [one, all])).toEqual([1]);
  });

  it('R1 takes a ticket number exactly, however it is written', () => {
    const texts = [
      'See ENG-1234.',
      'ENG1234 is fixed',
      'https://example.com/browse/ENG-1234',
      'ENG-1243',
      'Paid 1234',
    ];
    const given = texts.map((text) => ({ text, similarity: undefined }));
    expect(ranking('eng-1234', given).sort()).toEqual([0, 1, 2]);
  });

  it('weighs a rare word above a common one', () => {
    const texts = ['Kowalczyk called', 'invoice sent', 'invoice paid', 'invoice lost'];
    const byWordsAlone = texts.map((text) => ({ text, similarity: undefined }));
    expect(ranking('Kowalczyk invoice', byWordsAlone)[0]).toBe(0);
  });

  it('finds an answer through the question before it, and nothing else of their session', () => {
    const turns = conversation(
      ['Ann: Which venue did you book for the offsite?', 0.6],
      ['Bo: The Old Mill.', 0.1],
      ['Ann: Lovely.', 0.05],
      ['Bo: I need a coffee.', 0.05],
    );
    expect(ranking('Which venue did Bo book for the offsite?', turns)).toEqual([0, 1]);
  });

  it('R2 fills a search up to five with weak matches, and only when the query is on topic', () => {
    const { one, least } = floorsFor('search', 100);
    const weakMatches = Array.from({ length: 8 }, (_, n) => ({
      text: 'other',
      similarity: least + 0.008 - n / 1000,
    }));
    expect(ranking('budget', weakMatches)).toEqual([]);
    const onTopic = [{ text: 'one', similarity: one }, ...weakMatches];
    expect(ranking('budget', onTopic)).toEqual([0, 1, 2, 3, 4]);
    expect(ranking('budget', onTopic, 'context')).toHaveLength(9);
  });

  it('R2 adds no weak match to one that has the very words', () => {
    const weak = { text: 'The supplier is in Zanzibar', similarity: 0.28 };
    expect(ranking('mombasa', [weak])).toEqual([0]);
    expect(ranking('mombasa', [weak, { text: 'The Mombasa depot is full', similarity: 0.4 }])).toEqual([1]);
  });

  it('R2 takes several loose matches for a sign of the topic, where one alone is chance', () => {
    const loose = { text: 'other', similarity: floorsFor('search', 100).few + 0.01 };
    expect(ranking('budget', [loose])).toEqual([]);
    expect(ranking('budget', [loose, loose, loose, loose])).toHaveLength(4);
  });

  it('R4 takes a preference into a context at a similarity at which a fact stays out', () => {
    const similarity = floorsFor('context', 100).rule;
    expect(ranking('recipe', [{ text: 'one', similarity, type: 'preference' }], 'context')).toEqual([0]);
    expect(ranking('recipe', [{ text: 'one', similarity }], 'context')).toEqual([]);
  });

  it.each(['process', 'lesson'])('R4 takes a %s into a context as it does a preference', (type) => {
    const similarity = floorsFor('context', 100).rule;
    expect(ranking('recipe', [{ text: 'one', similarity, type }], 'context')).toEqual([0]);
  });

  it('R8 puts the type that the query names first, and keeps the others', () => {
    const fact = { text: 'The rebrand costs a lot', similarity: 0.6 };
    const decision = { text: 'The rebrand waits until May', similarity: 0.5, type: 'decision' };
    expect(ranking('the rebrand', [fact, decision])).toEqual([0, 1]);
    expect(ranking('What did we decide about the rebrand?', [fact, decision])).toEqual([1, 0]);
  });

  it('prefers what was said at the time that the query names', () => {
    const march = { text: 'Budget review', similarity: 0.5, occurredAt: Date.UTC(2026, 2, 4) };
    const june = { text: 'Budget review again', similarity: 0.6 };
    expect(ranking('budget review', [march, june])).toEqual([1, 0]);
    expect(ranking('budget review on 3 March 2026', [march, june])).toEqual([0, 1]);
  });
});
