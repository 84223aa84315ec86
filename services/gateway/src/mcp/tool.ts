import type { z } from 'zod';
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

/** Models fill the arguments that they do not need with null. */
const withoutNulls = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));

export const parseArguments = <Input extends z.ZodType>(input: Input, fields: Fields): z.output<Input> =>
  parseInput(input, coerceFields(input, withoutNulls(fields)));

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
