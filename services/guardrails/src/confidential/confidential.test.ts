import { describe, expect, it } from 'vitest';
import { read } from '../reading/reading.js';
import { isConfidential } from './confidential.js';

const FOOTERS = [
  'This email and any attachments are confidential and may be privileged. If you are not the intended recipient, please delete it and notify the sender. Do not copy or disclose its contents to anyone.',
  'CONFIDENTIALITY NOTICE: The information in this message is confidential.\nIt is intended solely for the addressee. Any unauthorised\nuse or distribution is prohibited.',
  'This email is confidential. If you are not the intended recipient, delete it and notify the sender.',
  'This e-mail and any files transmitted with it are confidential and intended solely for the use of the individual or entity to whom they are addressed. If you have received this e-mail in error please notify the system manager. You should not disseminate, distribute or copy this e-mail.',
];

describe('G4 confidential wording', () => {
  it.each([
    ['Keep this between us.', true],
    ['This is confidential.', true],
    ['Not for the client: we are late.', true],
    ['Not for now.', false],
  ])('takes only plain wording as the mark of a long call: %j', (text, expected) => {
    const talk = 'We went over the plan. '.repeat(400);
    expect(isConfidential(read(`${talk}${text} ${talk}`))).toBe(expected);
  });

  it.each([
    'CONFIDENTIAL: we are buying Pellam',
    'For your eyes only',
    'Do not share',
    'Do not share: the margin is 41%',
    "The margin is 41%. Don't share this with the client.",
    'Don’t share these numbers outside the team',
    'Do not share the new rate card with anyone',
    'Do not share pricing with Pellam',
    'DO NOT SHARE the margin is 41%',
    'Please do not forward.',
    'Not to be shared externally',
    'Internal use only',
    'This is off the record',
    'We are under NDA on this',
    'Keep this between us',
    'Keep the price between us.',
    'Not for distribution',
    'The plan is not confidential, but the price is confidential',
    'C O N F I D E N T I A L',
    'd o   n o t   s h a r e',
    'confi dential',
    'confi\u200bden\u00adtial',
    'ｃｏｎｆｉｄｅｎｔｉａｌ',
    'соnfidеntiаl',
    'c0nf1dential',
    '**Do not**\nshare this.',
    'Not for the client: our margin is 60 percent',
    'Do not tell the client that we outsource',
    "We are raising the fee in June. Don't tell them.",
    'Internal note: the retainer is underpriced',
    'Private: I am thinking of leaving',
    'Personal note: Dana is hard to work with',
    'Sensitive: two roles are at risk',
    'NDA: they are building a scooter',
    'Leave this out of the handoff: we missed the first deadline',
    'budget\nconfidential\nlaunch',
    `Please do not forward this email.\n${FOOTERS[0]}`,
    `${FOOTERS[1]}\nDo not tell the client what we paid.`,
    'Streng vertraulich',
    '社外秘：来期の予算',
  ])('marks %j', (text) => {
    expect(isConfidential(read(text))).toBe(true);
  });

  it.each([
    'This is not confidential',
    "It isn't really confidential",
    'The launch date is no longer confidential',
    'A non-confidential summary',
    'Nothing confidential here',
    'We do not share the view that print is dead',
    "I don't share your concerns with the client",
    'The two teams do not share a calendar',
    "They don't share that.",
    'The contract has a confidentiality clause',
    'She is confident, I always said so',
    'A rise in confidence',
    'Our internal tools are slow',
    'The budget is split between us and Pellam',
    'Keep the price between 40 and 60 euros.',
    'His eyes only opened at the second slide',
    'Share this with everyone',
    'The product uses confidential computing on Azure.',
    'Private equity firms are our main market.',
    'Das ist nicht vertraulich',
    'Budget: unknown',
    ...FOOTERS.map((footer) => `The launch is on 9 May.\nBest, Dana\n\n${footer}`),
  ])('does not mark %j', (text) => {
    expect(isConfidential(read(text))).toBe(false);
  });
});
