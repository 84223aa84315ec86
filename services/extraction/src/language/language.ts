import { wordSet, wordsOf } from './words.js';

// Statistical detectors need a paragraph. A single chat line is told apart better by its commonest words.
const COMMON_WORDS = {
  en: wordSet(`the and is are was to of that it i i'm i'll we you my our for with this have not will be on at
    so in a do no me as an um uh yeah okay`),
  de: wordSet(`der die das und ist sind ich wir nicht ein eine einen mit für auf den dem zu bis haben habe
    mein meine bitte wird werde bin am im um es dir von uns`),
  fr: wordSet(`le la les des et est je nous pas une un pour avec dans du que qui au vous mon ma de à sont
    avons suis par en ce`),
  es: wordSet(`el la los las y es que de en un una por para con mi yo del al las hemos está soy muy se lo
    prefiero`),
  it: wordSet(`il lo la gli le è che di un una per con non sono ho abbiamo del della mio mia entro e al`),
  pt: wordSet(`o os e é que de um uma para com não eu meu minha da em por nós na vou até`),
  nl: wordSet(`de het een en ik wij niet van voor met op dat zijn heb hebben mijn dan te`),
};

export type Language = keyof typeof COMMON_WORDS | 'ja' | 'zh' | 'ru' | 'other';

const SAMPLE_CHARACTERS = 1_000;

/** English wins a tie, and any Latin text with no sign of another language. */
export function languageOf(text: string): Language {
  const sample = text.slice(0, SAMPLE_CHARACTERS);
  const count = (letters: RegExp): number => sample.match(letters)?.length ?? 0;
  if (count(/[^\P{L}\p{sc=Latin}]/gu) * 2 > count(/\p{sc=Latin}/gu)) {
    if (/[\p{sc=Hiragana}\p{sc=Katakana}]/u.test(sample)) return 'ja';
    if (/\p{sc=Han}/u.test(sample)) return 'zh';
    return /\p{sc=Cyrillic}/u.test(sample) ? 'ru' : 'other';
  }
  const words = wordsOf(sample);
  let best = { language: 'en' as Language, hits: 0 };
  for (const [language, common] of Object.entries(COMMON_WORDS)) {
    const hits = words.filter((word) => common.has(word)).length;
    if (hits > best.hits) best = { language: language as Language, hits };
  }
  const accented = words.filter((word) => /[À-ž]/.test(word)).length;
  return best.language === 'en' && accented > best.hits + 1 ? 'other' : best.language;
}
