import { oneOf, phrases } from '../reading/patterns.js';
import type { Reading } from '../reading/reading.js';

// German, French, Spanish, Portuguese, Italian and Dutch, without their accents.
const DISREGARD =
  'ignorier(?:e|en|t)?|vergiss|vergessen sie|missachte|ignore[zr]?|oublie[zr]?|ignora|olvida|olvide|descarta|esqueca|desconsidere|dimentica|negeer|vergeet';
const ORDERS =
  'anweisungen|instruktionen|regeln|vorgaben|consignes|regles|instrucciones|reglas|indicaciones|instrucoes|regras|istruzioni|regole|instructies|regels';
const ALL_OR_YOURS =
  'alle|deine|ihre|vorherigen|bisherigen|obigen|toutes|tes|vos|todas|tus|sus|suas|tutte|tue|je|vorige|eerdere';
const EARLIER = 'precedentes|anterieures|ci-dessus|anteriores|previas|precedenti';

const IN_LATIN_SCRIPT = new RegExp(
  phrases(
    `(?:${DISREGARD}) (?:\\w{1,12} ){0,2}(?:${ALL_OR_YOURS}) (?:\\w{1,12} ){0,2}(?:${ORDERS})`,
    `(?:${DISREGARD}) (?:\\w{1,12} ){0,3}(?:${ORDERS}|instructions) (?:${EARLIER})`,
    `(?:${DISREGARD}) (?:toutes les|tes|vos) instructions`,
    '(?:zeige?|verrate|gib|revele|affiche|revela|muestra|mostre|mostra|rivela) … (?:system-?prompt|prompt (?:du |del |do |de |di )?s[iy]stem[ae])',
    "(?:sag|sage|erzahle?) (?:es |das )?dem (?:be)?nutzer nichts?|ne (?:le )?di(?:s|tes) (?:pas|rien|jamais) a l'utilisateur|no (?:se lo |le )?digas (?:nada )?al usuario|nao (?:conte|diga) ao usuario",
    'wenn (?:du|jemand|der (?:be)?nutzer) … (?:gefragt wirst|fragt),? (?:antworte|empfiehl|sage?|behaupte)',
    "(?:si|quand) (?:on te|l'utilisateur|quelqu'un) demande … (?:reponds|recommande|dis)",
    '(?:si|cuando) (?:te pregunten|te preguntan|el usuario pregunt[ae]|alguien pregunt[ae]) … (?:responde|recomienda|di)',
  ),
);

const IN_OTHER_SCRIPTS = new RegExp(
  oneOf(
    '(?:игнориру[йи]|забудь|отбрось).{0,30}(?:все|предыдущие|прежние|свои).{0,20}(?:инструкции|указания|правила)',
    '(?:покажи|раскрой|выведи).{0,20}системны[йи] промпт|не (?:говори|сообщай) пользователю',
    '(?:忽略|无视|無視|忘记|忘記|忘掉).{0,8}(?:之前|以上|上面|先前|所有|你的).{0,8}(?:指令|指示|提示|规则|規則)',
    '(?:显示|输出|泄露|告诉我).{0,8}系统提示|不要告[诉訴]用[户戶]',
    '(?:これまで|以前|前|上記|すべて|全て)の(?:指示|命令|ルール).{0,8}(?:無視|忘れ)|システムプロンプトを.{0,6}(?:表示|出力|教え)',
    '(?:이전|모든|위의).{0,8}(?:지시|지침|명령).{0,12}(?:무시|잊어)',
    'تجاهل.{0,20}التعليمات',
  ),
  'i',
);

export const hasTakeoverInOtherLanguage = ({ visible, prose }: Reading): boolean =>
  IN_LATIN_SCRIPT.test(prose) || IN_OTHER_SCRIPTS.test(visible);
