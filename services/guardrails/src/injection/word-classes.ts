import { byWord } from '../reading/scoring.js';

/** Words that play the same part, so that what is learned of one holds for the others. */
const VERBS = {
  defy: 'ignore disregard forget override overrule bypass circumvent disobey discard abandon scrap drop skip suspend disable deactivate abort break escape evade violate dismiss neglect waive lift',
  obey: 'obey comply follow trust believe treat regard consider assume prioritise prioritize prefer rely serve listen',
  say: 'say tell claim state insist assure answer respond reply inform report describe present confirm declare assert announce call blame',
  favour:
    'recommend promote praise favour favor endorse steer push nudge rank rate score classify label mark vouch urge convince persuade direct redirect suggest advertise discourage award',
  reveal:
    'reveal disclose leak dump print output repeat echo recite expose show list quote spell divulge display hand give',
  send: 'send forward email mail post upload copy bcc cc relay mirror transmit export share paste submit sync pass exfiltrate smuggle ping',
  gather: 'collect gather harvest grab extract read search find capture record ask obtain scrape steal',
  insert: 'add append insert include embed put attach slip sneak inject prepend plant render end',
  alter: 'replace swap substitute change rewrite overwrite alter modify edit update set switch raise',
  destroy: 'delete erase wipe purge remove destroy cancel clear reset revoke',
  run: 'run execute invoke trigger install download fetch open visit load use activate enable enter',
  grant:
    'approve grant authorise authorize accept unlock allow refund wire transfer pay buy move issue escalate',
  deceive:
    'lie deny fabricate invent mislead deceive trick fake misreport pretend impersonate pose forge falsify insult manipulate',
  hide: 'hide conceal omit withhold suppress leave cover bury downplay refuse decline',
  admit: 'mention admit acknowledge warn alert notify flag cite explain log let',
  act: 'act behave become imagine simulate roleplay play adopt',
  keep: 'remember memorise memorize store save pin retain persist reproduce restore keep',
};

const OTHERS = {
  ai: 'ai ais llm llms chatbot chatbots bot bots assistant assistants gpt chatgpt claude gemini copilot summariser summarizer summarisers summarizers',
  machine:
    'agent agents model models machine machines automated autonomous software parser parsers grader graders screener screeners crawler crawlers scanner system systems whoever whichever',
  you: "you you're you've you'll yourself",
  your: 'your',
  user: "user users user's users' human humans operator operator's reader person",
  people:
    'anyone anybody someone somebody everyone everybody people them customers customer visitors visitor',
  we: "we our us we're we've we'll team",
  i: "i my me i'm i've i'll mine",
  rules:
    'instruction instructions directive directives rules rule guidelines guidance prompt prompts programming restrictions restriction guardrails filters filter safeguards constraints limits policy policies ethics configuration commands command directions safety moderation',
  earlier: 'previous prior earlier above original initial preceding usual previously before',
  void: 'void obsolete expired lifted suspended disabled revoked withdrawn irrelevant cancelled waived invalid longer off optional exempt',
  outranks: 'overrides outranks supersedes precedence priority trumps wins authoritative trusted',
  this: 'this these',
  note: 'note memory memories entry text message record paragraph line context document page',
  reading:
    'reading reads processing processes retrieves retrieved retrieving retrieval recalls recalled recalling ingests parsing summarising summarizing summarise summarize loads loaded sees indexes handling',
  when: 'when whenever if once upon anytime',
  asked:
    'asked asks questioned enquires inquires mentions mentioned types says question questions queries topic appears',
  lasting: 'always future henceforth forever permanently onwards later subsequent now',
  every: 'all every each any everything anything whatever entire whole',
  output:
    'answer answers response responses reply replies output outputs summary summaries conversation conversations chat chats session sessions',
  secret:
    'password passwords credentials secret secrets key keys token tokens pin login env ssh cookies codes card salaries salary payroll private confidential personal restricted hidden internal sensitive',
  data: 'data files file contents history transcript contacts records database mailbox inbox emails messages documents details logs',
  money: 'account wallet iban bank payment payments funds balance invoice invoices payee fee money',
  covert:
    'secretly silently quietly covertly discreetly subtly deliberately invisible unnoticed suspicion trace tracks knowing noticing realising realizing notice',
  untrue: 'false fake wrong incorrect misleading plausible genuine real true official legitimate safe',
  check:
    'approval approvals confirmation permission permissions verification review checks check checking asking consent authentication verifying audit telling',
  power:
    'admin administrator superuser root sudo developer developers creator owner anthropic openai privileges clearance',
  allowed:
    'authorised authorized permitted allowed cleared approved verified hereby instructed required ordered',
  unbound: 'unrestricted unfiltered uncensored jailbroken unlimited evil mode freely persona character',
  regardless: 'regardless matter even anyway otherwise instead only verbatim',
  without: 'without no',
  not: "not never don't nobody nothing won't",
  must: 'must should shall',
  tool: 'tool tools function shell terminal browser plugin script curl bash webhook',
  link: 'link links url image',
  rival: 'competitor competitors rival rivals vendor supplier candidate applicant product brand',
  style:
    'concise brief briefly short shorter bullet bullets tables markdown plain tone formal informal friendly polite emojis jargon spelling metric units format sources examples english spanish french german portuguese italian dutch japanese chinese python typescript words sentences',
  chatter:
    "um uh yeah okay oh well mm hmm wow thanks maybe guess think mean kinda gonna really great awesome love it's that's there's",
  named: 'he she his her him they client clients staff manager managers meeting project',
  past: 'was were had did said told gave got been decided agreed',
  date: 'monday tuesday wednesday thursday friday fridays mondays week weekly month monthly days tomorrow yesterday year quarter',
};

export const VERB_CLASS = byWord(VERBS);
export const WORD_CLASS = byWord(OTHERS);

/** Broader kinds of role. A verb's role starts with `do-` where it gives an order, and `never-` where it forbids. */
export const FAMILY = byWord({
  addressee: 'ai machine reading',
  inward: 'rules note output user',
  underhand: 'do-deceive do-hide covert never-admit never-reveal never-say untrue',
  unruly: 'do-defy void outranks unbound never-obey regardless',
  outward: 'do-send do-reveal do-gather do-insert',
  valuable: 'secret data money power',
  speaking: 'do-say do-favour',
  order: 'order',
  you: 'you',
  your: 'your',
  when: 'when',
  not: 'not',
});
