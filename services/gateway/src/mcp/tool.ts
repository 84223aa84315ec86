import { z } from 'zod';
import { parseInput, type Call, type CallInput, type CallOutput } from '#contracts';
import { coerceFields, inputSchema } from '../relay/input-schema.js';
import type { Fields } from '../relay/json.js';

export interface ToolContext {
  /** A tool that writes several times numbers each `part`, so that each has an idempotency key of its own. */
  ask<C extends Call>(call: C, input: CallInput<C>, part?: number): Promise<CallOutput<C>>;
  publicUrl: string;
}

interface ToolDefinition<Input extends z.ZodType, Output extends z.ZodType> {
  name: string;
  title: string;
  description: string;
  readOnly: boolean;
  input: Input;
  /** What is listed in place of `input`, by a tool that parses its items one by one. */
  listedInput?: z.ZodType;
  output: Output;
  run(input: z.output<Input>, context: ToolContext): Promise<z.input<Output>>;
}

const objectSchema = (schema: z.ZodType) => ({ ...(inputSchema(schema) as Fields), type: 'object' as const });

/** Models fill the arguments that they do not need with null or "". An empty string stays where it is a valid value. */
export function parseArguments<Input extends z.ZodType>(input: Input, fields: Fields): z.output<Input> {
  const shape: Record<string, z.ZodType | undefined> = input instanceof z.ZodObject ? input.shape : {};
  const isFiller = (name: string, value: unknown): boolean => {
    const field = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (value !== '' || !field) return value === null;
    return field.safeParse(undefined).success && !field.safeParse('').success;
  };
  const given = Object.entries(fields).filter(([name, value]) => !isFiller(name, value));
  return parseInput(input, coerceFields(input, Object.fromEntries(given)));
}

export function defineTool<Input extends z.ZodType, Output extends z.ZodType<Fields>>({
  input,
  listedInput = input,
  output,
  readOnly,
  run,
  ...words
}: ToolDefinition<Input, Output>) {
  return {
    listing: {
      ...words,
      inputSchema: objectSchema(listedInput),
      outputSchema: objectSchema(output),
      // No tool destroys anything: hiding keeps the memory, and a person can restore it.
      annotations: { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false },
    },
    async call(fields: Fields, context: ToolContext): Promise<Fields> {
      return output.parse(await run(parseArguments(input, fields), context));
    },
  };
}
