// Invented workplace notes, each with a question that it answers. The same seed gives the same notes.

export interface Note {
  content: string;
  question: string;
  subject?: string;
}

const list = (text: string): string[] => text.trim().split(/\s*,\s*/);

const WORDS = {
  given:
    list(`Amara, Bao, Carlos, Dana, Elif, Farid, Greta, Hugo, Imani, Jonas, Keiko, Luca, Maya, Nikhil, Olga,
    Priya, Quinn, Rosa, Samir, Tessa, Uma, Viktor, Wendy, Xavier, Yara, Zoe, Aaron, Bianca, Colin, Dmitri`),
  family:
    list(`Abbott, Baptiste, Chen, Duarte, Eriksen, Fischer, Gupta, Haddad, Ito, Jensen, Kowalski, Lopez, Mensah,
    Novak, Okafor, Petrov, Rahman, Silva, Tanaka, Usman, Varga, Walsh, Young, Zhang, Moreau, Romano, Singh`),
  brand:
    list(`Alder, Birch, Cobalt, Delta, Ember, Fjord, Granite, Harbor, Indigo, Juniper, Kestrel, Lumen, Meridian,
    Nimbus, Orchid, Pinnacle, Quartz, Redwood, Summit, Tundra, Umber, Vista, Willow, Zenith, Acorn, Beacon, Cedar,
    Dune, Falcon, Glacier, Heron, Iris, Jasper, Maple, Onyx, Prairie, Raven, Sable, Topaz, Walnut`),
  trade:
    list(`Foods, Logistics, Bank, Studios, Energy, Health, Motors, Retail, Insurance, Travel, Labs, Textiles,
    Media, Farms, Robotics, Hotels, Telecom, Marine, Books, Sports`),
  project:
    list(`billing migration, spring campaign, mobile app, warehouse move, loyalty programme, annual report,
    data platform, brand refresh, partner portal, trade show stand, onboarding flow, security review, checkout redesign,
    podcast series, supplier audit, pricing study, help centre, office fit-out, recruiting drive, product catalogue,
    newsletter relaunch, fleet upgrade, customer survey, payroll switch, packaging trial, sales training, search rollout,
    carbon report, franchise launch, booking system, returns process, investor day, photo shoot, network overhaul`),
  paper:
    list(`contract, forecast, storyboard, test plan, invoice, roadmap, press release, risk register, floor plan,
    slide deck, style guide, tender, timeline, case study, prototype, checklist, translation, media plan, runbook, quote`),
  team: list(`finance, legal, design, support, procurement, marketing, engineering, sales, compliance, operations,
    research, facilities`),
  city: list(`Lisbon, Toronto, Nairobi, Osaka, Denver, Krakow, Melbourne, Bogota, Dublin, Seoul, Lyon, Austin, Oslo,
    Pune, Leeds, Milan, Accra, Zurich, Lima, Hanoi`),
  month: list(
    'January, February, March, April, May, June, July, August, September, October, November, December',
  ),
  cause: list(`a customs delay, a supplier strike, missing test data, a hiring freeze, an expired certificate,
    storm damage, a late translation, new tax rules, a power cut, low stock, a licensing dispute, sick leave,
    a failed backup, unclear requirements, a currency swing, a printing error`),
  liking:
    list(`short written updates, morning calls, printed handouts, vegetarian catering, video walkthroughs,
    agendas a day ahead, charts over tables, travelling by train, plain language, fixed prices, small workshops,
    shared spreadsheets, quiet venues, weekly summaries`),
  choice:
    list(`hire an outside agency, run a pilot first, drop the print edition, keep the old vendor, add a second shift,
    lease the equipment, open source the tooling, freeze new features, bring testing in house, split it into two phases,
    offer a free trial, move to monthly billing`),
  measure:
    list(`conversion, churn, response time, attendance, defect rate, repeat orders, shipping cost, open rate,
    uptime, satisfaction`),
};

type Slots = Record<keyof typeof WORDS | 'person' | 'client' | 'day' | 'amount' | 'percent', string>;

const FORMS: ((slots: Slots) => [content: string, question: string])[] = [
  (s) => [
    `${s.person} will send the ${s.paper} for the ${s.client} ${s.project} by ${s.day} ${s.month}.`,
    `When is the ${s.paper} due for ${s.client}?`,
  ],
  (s) => [
    `${s.client} approved $${s.amount} for the ${s.project}, to be paid from the ${s.team} budget.`,
    `How much can ${s.client} spend on the ${s.project}?`,
  ],
  (s) => [
    `${s.person} at ${s.client} prefers ${s.liking} when working with our ${s.team} team.`,
    `What does ${s.person} like?`,
  ],
  (s) => [
    `The ${s.project} in ${s.city} slipped after ${s.cause}; ${s.person} has told ${s.client}.`,
    `Why is the ${s.city} ${s.project} late?`,
  ],
  (s) => [
    `We agreed with ${s.client} to ${s.choice} for the ${s.project}, as ${s.given} suggested.`,
    `What did we decide about the ${s.client} ${s.project}?`,
  ],
  (s) => [
    `Since the ${s.project}, ${s.measure} at ${s.client} has moved by ${s.percent}% in ${s.city}.`,
    `How has ${s.measure} changed at ${s.client}?`,
  ],
  (s) => [
    `${s.person} joined ${s.client} in ${s.city} and now leads ${s.team} there.`,
    `Who runs ${s.team} at ${s.client}?`,
  ],
  (s) => [
    `${s.client} wants ${s.team} to sign off every ${s.paper} before it goes to ${s.person}.`,
    `Who must approve a ${s.paper} for ${s.client}?`,
  ],
  (s) => [
    `${s.person} worries that ${s.cause} could hurt ${s.measure} during the ${s.client} ${s.project}.`,
    `What risks did ${s.person} raise?`,
  ],
  (s) => [
    `The ${s.client} workshop on the ${s.project} is booked in ${s.city}, with ${s.person} hosting.`,
    `Where is the workshop with ${s.client}?`,
  ],
  (s) => [
    `Lesson from the ${s.client} ${s.project}: share the ${s.paper} with ${s.team} early, and plan for ${s.cause}.`,
    `What did we learn from the ${s.project} at ${s.client}?`,
  ],
  (s) => [
    `${s.person} found ${s.day} mistakes in the ${s.paper} that ${s.client} sent from ${s.city}.`,
    `Was anything wrong with the ${s.client} ${s.paper}?`,
  ],
];

export function makeNotes(count: number, seed: number): Note[] {
  let state = seed;
  const below = (bound: number): number => {
    state = (Math.imul(state, 1_664_525) + 1_013_904_223) >>> 0;
    return Math.floor((state / 2 ** 32) * bound);
  };
  const pick = (words: string[]): string => words[below(words.length)] ?? '';
  const notes = new Map<string, Note>();
  while (notes.size < count) {
    for (const form of FORMS) {
      const words = Object.fromEntries(Object.entries(WORDS).map(([slot, all]) => [slot, pick(all)]));
      const [content, question] = form({
        ...(words as Record<keyof typeof WORDS, string>),
        person: `${pick(WORDS.given)} ${pick(WORDS.family)}`,
        client: `${pick(WORDS.brand)} ${pick(WORDS.trade)}`,
        day: String(2 + below(27)),
        amount: `${5 + below(200)},${below(10)}00`,
        percent: String(2 + below(40)),
      });
      notes.set(content, { content, question });
    }
  }
  return [...notes.values()].slice(0, count);
}
