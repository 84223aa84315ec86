import { anyPhrase } from '../language/words.js';

/**
 * An embedding says what a sentence is about more than what it does. These families of wording add that.
 * They decide nothing themselves: each is one more feature, with a fitted weight.
 */
export const CUES = {
  choosing:
    anyPhrase(`decided, (?<!a )decision, agreed, determined that, chose(?:n)?, choice, picked, selected,
    opt(?:ed|ing), settled?, (?:go|going|went|stick|sticking|stay) (?:with|for), approved, signed off, voted,
    resolved, green.?li(?:ght|t), go-ahead, ruled out, rejected, turned down, conclu(?:ded|sion), final(?:ised|ized)?,
    adopt(?:ed|ing), standardi[sz]\\w+, locked`),
  yet_to_choose:
    anyPhrase(`decide, deciding, a decision, discuss\\w*, think(?:ing)? about, talk(?:ing)? about, agenda,
    presentations?, slides?`),
  changing_course:
    anyPhrase(`(?:we're|we are|we'll|we will|let's) (?:not |just |all )?(?:going to )?(?:drop|scrap|switch|mov|kill|keep|us|cancel|postpon|paus|skip|leav|stop|cut|renew)\\w*,
    we (?:won't|will not), going forward, from now on`),
  liking:
    anyPhrase(`prefer\\w*, favou?r\\w*, likes, (?:I|we|they|don't|doesn't|not|really|would|'d) (?:like|love|want),
    loves, enjoys?, hates?, dislikes?, detests?, can't stand, rather(?! than), fan of, keen on, fond of, wants,
    works? (?:best|better) for, happiest, appreciates?`),
  standing_order:
    /^(?:please )?(?:always|never|don't|do not|stop|avoid|keep|call me|from now on|going forward)\b/i,
  promising:
    anyPhrase(`(?:I|he|she|you)(?:'ll| will), promised?, committed to, owes?, volunteered, offered to,
    agreed to \\w+ the, action(?: item)?, to-? ?do:?, task, remind(?:er)?, don't forget, remember to, follow up,
    next steps?, assigned, (?:needs?|has|have|got) to, (?:is|are|am|'m|'re) going to, will`),
  deadline:
    anyPhrase(`due, deadline, tomorrow, tonight, eod, asap, (?:next|this) (?:week|month|meeting|time|sprint|afternoon),
    (?:by|before|until) (?:the )?(?:end|next|noon|then|\\d+\\w*|\\w+day|jan\\w*|feb\\w*|march|april|may|june|july|aug\\w*|sep\\w*|oct\\w*|nov\\w*|dec\\w*)`),
  opening_verb:
    /^(?:send|call|email|book|prepare|write|draft|finish|review|schedule|submit|order|pay|renew|update|check|fix|get|set up|share|confirm|ask|chase|arrange|organi[sz]e|deliver|create|contact|buy|file|publish|finali[sz]e|complete|plan)\b/i,
  role: anyPhrase(`c[efotmi]o, s?vp, president, director, head of, manager, chief, founder, owner, sponsor, champion,
    contact, lead, leads, heads, runs, manages, oversees, chairs?, reports to, in charge of, responsible for,
    decision.?makers?, sign.?off, signs off, final say, boss, board member, investor, counsel, officer, stakeholders?`),
  marketing:
    anyPhrase(`campaigns?, ads?, promo\\w*, newsletter, webinar, a/b, variant, landing page, sponsor(?:ship|ed),
    giveaway, influencer, retargeting, mail(?:ing|er), posts?, seo, launch`),
  metric:
    anyPhrase(`open rate, click\\w*, ctr, cp[acml], roas, roi, conver(?:sions?|ted), leads, impressions, reach(?:ed)?,
    sign-?ups, registrations, followers, views, traffic, engagement, response rate, downloads, attend\\w+`),
  result:
    anyPhrase(`generated, drove, brought, delivered, produced, yielded, lifted, increased, raised, grew, rose, fell,
    dropped, doubled, tripled, gained, achieved, (?:out|under)?performed, beat, missed, exceeded, flopped, resulted`),
  unknown:
    anyPhrase(`whether, unclear, unknown, unsure, not sure, (?:don't|do not|nobody|no one) knows?, wonder\\w*, tb[dc],
    open (?:question|issue), unresolved, undecided, find out, to be (?:seen|determined|confirmed)`),
  customer:
    anyPhrase(`customers?, clients?, users?, subscribers?, buyers?, shoppers?, guests?, respondents?, testers?,
    participants?, attendees?, reviewers?, reviews, survey, nps, csat, feedback, prospects?, members, patients`),
  opinion:
    anyPhrase(`sa(?:y|ys|id), told us, complain\\w*, prais\\w+, critici[sz]\\w+, report(?:ed)? that, mention\\w*, feels?, felt,
    finds?, thinks?, wish\\w*, request\\w+, asking for, (?:un)?happy, frustrat\\w+, confus\\w+, disappoint\\w+, delighted, rated`),
  routine:
    anyPhrase(`every, each, whenever, always, daily, weekly, monthly, nightly, annually, process, procedure, workflow,
    policy, steps?, checklist, first\\b.*\\bthen, must be, required?s?, (?:are|is) \\w+ed (?:by|on|to|in|and|within)`),
  conditional: /^(?:to \w+|if|when|once|before|after|all)\b/i,
  hindsight:
    anyPhrase(`learn(?:ed|t|ing|ings), lessons?, takeaways?, hindsight, retro\\w*, looking back, post-?mortem,
    should(?:n't| not)? have, next time, in future, never again, turn(?:s|ed) out, taught, the hard way, root cause,
    mistake was, a mistake to, (?:under|over)estimated, burn(?:ed|t|ing), reali[sz]ed, what (?:worked|went|didn't), cost us, backfired`),
  retracting:
    anyPhrase(`actually, correct(?:ion|ed), wrong(?:ly)?, incorrect\\w*, mistaken, my (?:mistake|bad), meant, typo,
    (?:scratch|strike) that, disregard, not (?:right|true|correct), mis(?:spoke|stated|read|heard|quoted), clarif\\w+,
    in fact, outdated, out of date, no longer, any ?more, contrary to, errat\\w+, should (?:read|say), previously, earlier`),
  contrast: /, not \b|\b(?:and not|rather than|instead of)\b/i,
  about_self: /^(?:I(?:'m| am| have|'ve| work| live| use| was| run| own| moved| \w+ed)|My|Our)\b/i,
  hedging: anyPhrase(
    `maybe, perhaps, might, could, I guess, I suppose, I don't know, dunno, probably, something, stuff, things?`,
  ),
  courtesy: anyPhrase(
    `thanks?, hello, hi, hey, bye, sorry, welcome, cheers, congrat\\w+, wow, haha, lol, awesome, weather, weekend`,
  ),
  figure: /\d|\b(?:ten|twelve|\w+teen|twenty|thirty|forty|fifty|hundred|thousand|million|percent)\b/i,
  money: /[$€£¥%]|\b(?:euros?|dollars?|pounds?|budget|price|costs?)\b/i,
  name: /(?<=[\p{Ll},] )\p{Lu}\p{Ll}/u,
  question_mark: /[?？]$/,
};

/** The commonest of those wordings in other languages, where the embedding says little. They share their weights. */
export const TRANSLATED_CUES: Partial<Record<keyof typeof CUES, RegExp>> = {
  choosing:
    /beschlossen|entschieden|vereinbart|décidé|choisi|decidi[dm]|acordado|\bdeciso|\bscelto|besloten|решил|выбрал|决定|決め|決定/i,
  liking:
    /bevorzug|\blieber\b|\bmag\b|préf[eè]r|préfér|j'aime|n'aime|déteste|prefier|prefir|preferis|me gusta|mi piace|\bgosto\b|\bliever\b|предпочит|нрав[яи]тся|喜欢|偏好|好き|嫌い/i,
  promising:
    /\bich (?:werde|schicke|sende|kümmere)|\bje (?:vais|m'occupe|dois)|\p{L}erai\b|\bvoy a\b|\p{L}[aei]r[éò](?!\p{L})|\bvou\b|\bik zal\b|отправлю|сделаю|我会|までに/iu,
  about_self:
    /^(?:ich (?:bin|habe|wohne|arbeite)|meine?|je suis|j'habite|je travaille|soy|vivo|tengo|trabajo|abito|moro|ik (?:ben|woon|werk))\b|^(?:я (?:живу|работаю)|у меня|我[是住在对]|私は)/i,
  hindsight: /gelernt|\bappris|aprendi|imparato|geleerd|教训|教訓|学んだ/i,
  courtesy:
    /\b(?:danke|hallo|wetter|merci|bonjour|gracias|hola|grazie|ciao|obrigad[oa])\b|привет|спасибо|погод|你好|谢谢|天气|天気|ありがとう|こんにちは/i,
};
