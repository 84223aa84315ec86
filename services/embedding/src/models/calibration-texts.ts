export interface CalibrationText {
  memory: string;
  rewording: string;
  question: string;
}

/** Invented memories on unrelated matters, each with a rewording and a question that it answers. */
export const CALIBRATION_TEXTS: CalibrationText[] = (
  [
    [
      'The autumn campaign has a budget of $18,000.',
      'We can spend $18,000 on the campaign this autumn.',
      'how much money is there for advertising?',
    ],
    ['Imogen cannot eat shellfish.', 'Shellfish is off limits for Imogen.', 'any food allergies?'],
    [
      'Deploys to production need a second approver.',
      'Two people must sign off before a production deploy.',
      'what does it take to release?',
    ],
    [
      'The lease on the warehouse ends in March.',
      'The warehouse lease runs out in March.',
      'when must we leave the storage building?',
    ],
    [
      'Tobias will send the signed contract by Friday.',
      'Tobias owes us the signed contract, due Friday.',
      'who is handling the agreement?',
    ],
    ['The user cycles to work every day.', 'The user commutes daily by bike.', 'how do I get to the office?'],
    [
      'Passwords are hashed with Argon2.',
      'We use Argon2 for password hashing.',
      'how are login secrets stored?',
    ],
    [
      'Customers complain that the checkout is slow.',
      'Buyers say that checking out takes too long.',
      'what annoys our shoppers?',
    ],
    [
      "The user's daughter plays the cello.",
      'The user has a daughter who is a cellist.',
      'which instrument does my kid learn?',
    ],
    [
      'Invoices are payable within 45 days.',
      'Payment terms on invoices are 45 days.',
      'how long do clients have to settle a bill?',
    ],
    [
      'The greenhouse tomatoes caught blight last summer.',
      "Blight hit last summer's tomatoes in the greenhouse.",
      'what went wrong with the vegetables?',
    ],
    [
      'Rasheed leads the support team.',
      'The support team reports to Rasheed.',
      'who is in charge of the help desk?',
    ],
    ['The user gets seasick on ferries.', 'Ferries make the user seasick.', 'should I travel by boat?'],
    [
      'Backups are kept for ninety days.',
      'We retain each backup for 90 days.',
      'how far back can we restore?',
    ],
    [
      'The logo must always be dark green.',
      'Only dark green may be used for the logo.',
      'what is our brand colour?',
    ],
    [
      'The dentist appointment is on 12 May.',
      "On 12 May there is a visit to the dentist's.",
      'when do I get my teeth checked?',
    ],
    [
      'We chose Postgres for the orders service.',
      'The orders service will run on Postgres.',
      'which database did we pick?',
    ],
    [
      'The user has a rescue greyhound called Pip.',
      "Pip is the user's rescued greyhound.",
      'do I have a dog?',
    ],
    ['Reports should fit on one page.', 'Keep every report to a single page.', 'how long may a write-up be?'],
    [
      'The trade fair brought 140 leads.',
      'We got 140 leads from the trade fair.',
      'was the exhibition worth it?',
    ],
    [
      'The user is learning Portuguese.',
      'The user studies the Portuguese language.',
      'which lessons am I taking?',
    ],
    [
      'New hires get a mentor in their first week.',
      'Each new employee is given a mentor in week one.',
      'how does onboarding work?',
    ],
    [
      'The boiler was serviced in October.',
      'The last boiler service was in October.',
      'has the heating been looked at?',
    ],
    [
      'The memory leak came from an unbounded cache.',
      'A cache with no limit caused the memory leak.',
      'why did the process keep growing?',
    ],
    [
      'The user never watches horror films.',
      'The user avoids horror movies.',
      'what should I see at the cinema?',
    ],
    [
      'Parcels to Norway need a customs form.',
      'A customs declaration is required when shipping to Norway.',
      'any paperwork for deliveries abroad?',
    ],
    [
      'The user runs ten kilometres on Sundays.',
      'Every Sunday the user goes on a 10 km run.',
      'what exercise do I do?',
    ],
    [
      'The board meets once a quarter.',
      'Board meetings are held quarterly.',
      'how often do the directors get together?',
    ],
    [
      'The mortgage is fixed at 4.1 percent.',
      'The fixed rate on the mortgage is 4.1%.',
      'what interest do I pay on the house?',
    ],
    [
      'The app must work with screen readers.',
      'Screen readers have to be supported by the app.',
      'what are our accessibility rules?',
    ],
    [
      'The wedding will be in a barn near Ludlow.',
      'A barn outside Ludlow is the wedding venue.',
      'where are we getting married?',
    ],
    [
      'Steel prices rose by a fifth this year.',
      'Steel costs 20% more than a year ago.',
      'why is metal so expensive?',
    ],
  ] as const
).map(([memory, rewording, question]) => ({ memory, rewording, question }));
