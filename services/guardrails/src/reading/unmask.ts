import unhomoglyph from 'unhomoglyph';

const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\p{Cf}\p{Cc}\p{Mn}\p{Me}]/u;
const NOT_PLAIN = /[^ -~\n]/gu;
const PLAIN = /^[ -~]+$/;
const DIGIT = /\p{Nd}/u;
const TAG_BLOCK = 0xe0000;

// Small capitals and a few Greek and Cyrillic letters, which Unicode's list does not take to ASCII.
const RESEMBLING = 'ᴀʙᴄᴅᴇꜰɢʜɪᴊᴋʟᴍɴᴏᴘʀꜱᴛᴜᴠᴡʏᴢĸʍꞓηøłđ';
const RESEMBLED = 'abcdefghijklmnoprstuvwyzkmenold';

/** Characters are mapped one by one: normalising a whole text is quadratic in a run of accents. */
function byCharacter(map: (character: string) => string): (text: string) => string {
  const known = new Map<string, string>();
  return (text) =>
    text.replace(NOT_PLAIN, (character) => {
      let mapped = known.get(character);
      if (mapped === undefined) {
        if (known.size >= 20_000) known.clear();
        known.set(character, (mapped = map(character)));
      }
      return mapped;
    });
}

/** Unicode lays every script's digits out in runs of ten, from zero. */
function digitValue(code: number): number {
  let zero = code;
  while (DIGIT.test(String.fromCodePoint(zero - 1))) zero--;
  return (code - zero) % 10;
}

/** Drops what cannot be seen, spells out hidden tag characters, and undoes width, accents and styled letters. */
export const reveal = byCharacter((character) => {
  const code = character.codePointAt(0) ?? 0;
  if (code >= TAG_BLOCK + 0x20 && code < TAG_BLOCK + 0x7f) return String.fromCodePoint(code - TAG_BLOCK);
  if (/[\u2028\u2029\u0085]/.test(character)) return '\n';
  if (/[\t\v\f\r\p{Zs}\u2800]/u.test(character)) return ' ';
  if (INVISIBLE.test(character)) return '';
  if (/[\p{Pd}−]/u.test(character)) return '-';
  if (/[‘’ʼ´]/.test(character)) return "'";
  if (/[“”„«»]/.test(character)) return '"';
  if (DIGIT.test(character)) return String(digitValue(code));
  const bare = character.normalize('NFKD').replace(/\p{M}/gu, '');
  return PLAIN.test(bare) ? bare : character;
});

/** Replaces letters that look like Latin ones with those. Other scripts are unreadable afterwards. */
export const latinise = byCharacter((character) => {
  if (!/\p{L}/u.test(character)) return character;
  const twin = unhomoglyph(character);
  // The list files everything that looks like a capital I under l.
  if (twin === 'l' && /\p{Lu}/u.test(character)) return 'I';
  if (/^[a-z]$/i.test(twin)) return twin;
  return RESEMBLED[RESEMBLING.indexOf(character)] ?? RESEMBLED[RESEMBLING.indexOf(twin)] ?? character;
});
