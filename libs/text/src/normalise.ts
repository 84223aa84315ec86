import { inForm } from './unicode-form.js';

/** The form in which two texts count as the same: case, spacing and Unicode form aside. */
export const normalise = (text: string): string =>
  inForm(text, 'NFKC')
    .toUpperCase()
    .toLowerCase()
    .replace(/[\u200b\u2060\ufeff\u00ad]/g, '')
    .replace(/\s+/g, ' ')
    .trim();
