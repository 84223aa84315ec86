import { z } from 'zod';

export const LONGEST_METADATA = 4000;
const DEEPEST = 8;

/** It arrives as JSON, so it can be nothing else. A schema that said so would be recursive. */
type Value = string | number | boolean | object | null;
const Value = z.unknown() as z.ZodType<Value, Value>;

export const Metadata = z.record(z.string(), Value);
export type Metadata = z.infer<typeof Metadata>;

const isNested = (value: unknown): value is object => typeof value === 'object' && value !== null;

const isDeeperThan = (levels: number, value: unknown): boolean =>
  isNested(value) && (levels === 0 || Object.values(value).some((inner) => isDeeperThan(levels - 1, inner)));

/** Postgres keeps neither a NUL character nor half of a surrogate pair in JSON. */
export function isStorable(value: unknown): boolean {
  if (typeof value === 'string') return value.isWellFormed() && !value.includes('\0');
  return !isNested(value) || Object.entries(value).flat().every(isStorable);
}

export const fitsAsMetadata = (metadata: Metadata): boolean =>
  JSON.stringify(metadata).length <= LONGEST_METADATA;

export const MetadataInput = z
  .record(z.string(), Value, { error: 'must be an object' })
  .refine((metadata) => !isDeeperThan(DEEPEST, metadata), {
    error: `must be nested at most ${DEEPEST} levels deep`,
    abort: true,
  })
  .refine(fitsAsMetadata, { error: 'must be at most 4,000 characters as JSON', abort: true })
  .refine(isStorable, 'must not contain a NUL character or a lone surrogate')
  .describe('Your own JSON object, of up to 4,000 characters. It is screened like text.');

function linesOf(name: string, value: unknown): string[] {
  if (typeof value === 'string' || typeof value === 'number') return [`${name}=${value}`];
  if (Array.isArray(value) && value.length > 0) return value.flatMap((item) => linesOf(name, item));
  return [name, ...Object.entries(isNested(value) ? value : {}).flatMap((entry) => linesOf(...entry))];
}

/** Metadata as guardrails read it. A value stays beside its name, which is what gives a password away. */
export const metadataText = (metadata: Metadata): string =>
  Object.keys(metadata)
    .sort()
    .flatMap((name) => linesOf(name, metadata[name]))
    .join('\n');

export const stringsIn = (value: unknown): string[] =>
  typeof value === 'string'
    ? [value]
    : isNested(value)
      ? Object.entries(value).flat().flatMap(stringsIn)
      : [];

/** For `checkTexts`. Without any, there is nothing to ask guardrails. */
export const metadataToCheck = (metadata: Metadata = {}) =>
  Object.keys(metadata).length > 0
    ? { text: JSON.stringify(metadata), kind: 'metadata' as const }
    : { text: '', kind: 'fragment' as const };
