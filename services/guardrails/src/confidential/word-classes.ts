import { byWord } from '../reading/scoring.js';

/** Words that play the same part, so that what is learned of one holds for the others. */
export const WORD_CLASS = byWord({
  CONFIDENTIAL:
    'confidential confidentially embargoed nonpublic unshareable hush shh shhh ssh psst hushed otr tlp',
  PRIVATE:
    'private privately internal internally sensitive secret restricted classified privileged proprietary undisclosed unannounced secretly priv',
  PACT: "nda ndas nda'd embargo confidence secrecy nondisclosure sworn swear swearing confided gag",
  QUIET:
    'quiet silent mum discreet discretion wraps lid hat dl shut sealed chest vest radar schtum shtum dark zipped unaware unsaid quietly silence discreetly qt lowkey hats lips mouth tongue anonymous privy',
  NOT: 'not never avoid refrain nor barred forbidden prohibited',
  NOBODY: 'nobody noone none nothing nowhere',
  MUST: 'must should shall may can need needs ought supposed allowed permitted meant intended cleared',
  PLEASE: "please pls plz kindly let's best better rather prefer appreciate promise sure ensure careful",
  TELL: 'tell telling mention mentioning disclose disclosing reveal revealing divulge divulging discuss discussing inform informing leak leaking breathe blab spill relay tip admit expose confide flag gossip communicate naming blabbing mentions allude alluding hint volunteer brief clue rat spilling divulges',
  SAY: 'say saying talk talking speak speaking repeat repeating quote quoting raise bring surface air',
  SHARE:
    'share sharing forward forwarding circulate circulating distribute distributing spread spreading broadcast advertise publicise publicize disseminate announce announcing fwd cascade cascading publicising',
  SEND: 'send sending show showing pass passing post posting publish publishing copy cc screenshot give email upload uploading copying emailing',
  TOLD: 'told mentioned disclosed revealed divulged discussed informed leaked shared forwarded circulated distributed repeated passed shown sent published quoted relayed communicated announced released shareable cascaded minuted publicised broadcasted posted copied briefed exposed',
  SPREADING:
    'distribution circulation publication release disclosure consumption attribution dissemination transmission',
  KNOW: 'know learn hear hearing see seeing find finding discover read aware realise realize wind view suspect knows learns hears sees finds reads visible knew knowing heard seen saw known knowledge learning reading discovers overhear sight access',
  KEEP: 'keep keeping kept hold treat handle consider mark guard regard shield',
  STAY: 'stay stays staying stayed remain remains remained',
  GO: 'go goes going get gets getting leave leaves leaving reach reaches reaching travel travels appear appears end ends land escape',
  OMIT: 'omit exclude strip redact remove cut hide withhold conceal scrub strike drop skip delete omitted excluded removed blank hidden withheld redacted mask stripped',
  PUT: 'put include write add minute log paste included',
  OUTSIDER:
    "client clients client's clients' customer customers customer's vendor vendors supplier suppliers press media journalists reporters investors buyer buyers seller competitor competitors competition outsiders outsider contractors contractor freelancers freelancer candidate candidates sponsor sponsors donors landlord tenant tenants parties stakeholders prospect prospects bidders reseller resellers distributor viewers guests auditors franchisees patients users agencies partner dealers retailers residents neighbours parents applicants union interns builder investor donor journalist reporter audiences subcontractor",
  THEM: 'them they him her he she their theirs',
  ANYONE: 'anyone anybody others else soul everyone everybody anywhere people ppl',
  OUTSIDE: 'outside external externally public publicly beyond further wider widely around elsewhere',
  INSIDER:
    "team teams staff leadership management managers manager partners partners' founders directors execs executives exec board hr finance legal employees leads owner owners admins colleagues boss committee panel payroll sales engineering coworkers insiders seniors trustees founder director leaders senior crew",
  PLACE:
    'room company agency firm building house office group call meeting thread channel walls circle family studio chat conversation org organisation organization department lab practice dms doors',
  INSIDE: 'within inside among amongst',
  US: 'us ourselves yourself yourselves myself ours',
  EYES: 'eyes ears',
  ONLY: 'only just solely strictly exclusively alone purely',
  THIS: 'this it that these those following',
  NOTE: 'note notes memo info information comment remark aside fyi context detail details material matter background numbers figures',
  PAPER:
    'handoff handover report reports recap summary minutes deck update updates brief writing proposal newsletter document documents doc docs deliverables slides pack package transcript materials comms emails correspondence communications portal slack inbox version',
  BE: 'is are be am being',
  WAS: 'was were did had been has have',
  AWAY: 'out off away',
  WORD: 'word peep whisper syllable',
  FORGET: 'forget hesitate afraid fail wait longer why whether how',
  TOPIC:
    'policy clause training course workshop webinar seminar template film movie book song podcast slogan called named titled says explains defines covers teaches label watermark feature mode',
  LIMIT: 'limit limited restrict confine confined',
  PRODUCT:
    'computing vm vms container containers cloud server servers network subnet key api ledger enclave equity sector school beta label jet dining skin teeth waste shredding helpline hotline counselling service services tool tools audit link links medicine santa sauce ingredient menu stock',
  LOGIN: 'password passwords credentials login logins pin',
});

/** Words of grammar, which keep their own name where other unlisted words all look alike. */
export const GRAMMAR = new Set(
  'a an the to for of from with in on at by under between about before until and or but so if as do does let no one i we you my our your any anything all up back down yet now still here side way make want will would could record facing loop me what who when because there more too'.split(
    ' ',
  ),
);
