import { z } from 'zod';
import { parseJson, type Fields } from './json.js';

export type JsonSchema = z.core.JSONSchema.JSONSchema;

/** Drops what zod spells out and no reader needs: the patterns behind formats, and the bounds of all integers. */
export function tidy({ jsonSchema: schema }: { jsonSchema: JsonSchema }): void {
  // zod names no format for a time that may lack its offset.
  if (schema.pattern?.includes('-02-29|')) schema.format ??= 'date-time';
  if (schema.format) delete schema.pattern;
  if (schema.maximum === Number.MAX_SAFE_INTEGER) delete schema.maximum;
  if (schema.minimum === Number.MIN_SAFE_INTEGER) delete schema.minimum;
}

const cache = new WeakMap<z.ZodType, JsonSchema>();

/** What a caller may send for an input, as JSON Schema. */
export function inputSchema(input: z.ZodType): JsonSchema {
  let schema = cache.get(input);
  if (!schema) {
    const { $schema, ...generated } = z.toJSONSchema(input, { io: 'input', override: tidy });
    cache.set(input, (schema = generated));
  }
  return schema;
}

export function fieldSchema(input: z.ZodType, name: string): JsonSchema | undefined {
  const fields = inputSchema(input).properties ?? {};
  const field = Object.hasOwn(fields, name) ? fields[name] : undefined;
  return typeof field === 'object' ? field : undefined;
}

function listIn(text: string): unknown {
  try {
    return text.trimStart().startsWith('[') ? parseJson(text) : undefined;
  } catch {
    return undefined;
  }
}

function fromText({ type, anyOf }: JsonSchema, text: string): unknown {
  if (type === 'array') return listIn(text) ?? (text.trimStart().startsWith('[') ? text : [text]);
  if (anyOf?.some((option) => option.type === 'array')) return listIn(text) ?? text;
  if (type === 'boolean' && /^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  if ((type === 'integer' || type === 'number') && /^-?\d+(\.\d+)?$/.test(text)) return Number(text);
  return text;
}

/**
 * Gives fields that arrived as text (a query string, a form, a model's tool call) the types of the
 * schema. Text that does not fit stays as it is, for the answering service to refuse by name.
 */
export function coerceFields(input: z.ZodType, fields: Fields): Fields {
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => [
      name,
      typeof value === 'string' ? fromText(fieldSchema(input, name) ?? {}, value) : value,
    ]),
  );
}
