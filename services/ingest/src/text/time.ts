import { withPlainSpaces } from './controls.js';

const ISO = /\d{4}-\d\d-\d\d(?:[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?<zone>Z|[+-]\d\d:\d\d)?)?/;
const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';
const WRITTEN = new RegExp(`\\b(?:${MONTH} \\d\\d?,?|\\d\\d? ${MONTH},?) \\d{4}\\b`, 'i');

function storable(date: Date): Date | undefined {
  const year = date.getUTCFullYear();
  return year >= 1900 && year <= 9999 ? date : undefined;
}

/** A Unix time, or a date that can be read only one way. Without an offset it is UTC. */
export function timeOf(value: unknown): Date | undefined {
  if (typeof value === 'number' && value > 0) return storable(new Date(value < 1e11 ? value * 1000 : value));
  if (typeof value !== 'string') return undefined;
  const text = withPlainSpaces(value.slice(0, 200));
  const iso = ISO.exec(text);
  if (iso) {
    const needsZone = iso[0].includes(':') && !iso.groups?.zone;
    return storable(new Date(iso[0].replace(' ', 'T') + (needsZone ? 'Z' : '')));
  }
  const written = WRITTEN.exec(text);
  return written ? storable(new Date(`${written[0]} UTC`)) : undefined;
}
