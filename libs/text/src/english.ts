import { LRUCache } from 'lru-cache';
import stem from 'wink-porter2-stemmer';

const words = (list: string): string[] => list.trim().split(/\s+/);

/** "May" and "Will" are missing on purpose: they are also a month and a name. */
export const STOP_WORDS: ReadonlySet<string> = new Set(
  words(`
    a an the this that these those some any each both either such other another
    i me my mine myself we us our ours ourselves you your yours yourself yourselves
    he him his himself she her hers herself it its itself they them their theirs themselves
    am is are was were be been being do does did doing done have has had having
    can cannot could shall should would might must
    what which who whom whose when where why how there here
    and or but nor if because as while so than then though although whether
    of at by for with about against between into onto through during before after
    to from up out in on off over under upon again also just very too really not no
  `),
);

/** Questions use the base form ("What did we buy?") and notes the past ("bought"), which no stemmer joins. */
const BASE_FORMS = new Map(
  words(`
    become:became begin:began,begun break:broke,broken bring:brought build:built buy:bought catch:caught
    choose:chose,chosen come:came deal:dealt draw:drew,drawn drink:drank drive:drove,driven eat:ate,eaten
    fall:fell,fallen feed:fed feel:felt fight:fought find:found fly:flew,flown forget:forgot,forgotten
    freeze:froze,frozen get:got,gotten give:gave,given go:went,gone,goes grow:grew,grown hang:hung
    hear:heard hide:hid,hidden hold:held keep:kept know:knew,known lead:led learn:learnt leave:left
    lend:lent lose:lost make:made mean:meant meet:met pay:paid ride:rode,ridden rise:risen run:ran
    say:said see:saw,seen seek:sought sell:sold send:sent shoot:shot show:shown sing:sang,sung sit:sat
    sleep:slept speak:spoke,spoken spend:spent stand:stood steal:stole,stolen swim:swam take:took,taken
    teach:taught tell:told think:thought throw:threw,thrown understand:understood wake:woke wear:wore,worn
    win:won write:wrote,written child:children man:men woman:women person:people foot:feet tooth:teeth
  `).flatMap((entry) => {
    const [base = '', forms = ''] = entry.split(':');
    return forms.split(',').map((form) => [form, base] as const);
  }),
);

const stemOf = (word: string): string => stem(BASE_FORMS.get(word) ?? word);

/** Stemming is most of the cost of splitting a text, and the same words keep coming. */
const stems = new LRUCache<string, string>({ max: 10_000, memoMethod: (word) => stemOf(word) });
/** V8 keeps a longer word as a view of its whole text, which a cache would then hold on to. */
const LONGEST_CACHED = 12;

/** Only plain letters are stemmed: the stemmer uses a digit as a marker, and would turn "q3" into "qy". */
export function stemEnglish(word: string): string {
  if (!/^[a-z]+$/.test(word)) return word;
  return word.length > LONGEST_CACHED ? stemOf(word) : stems.memo(word);
}
