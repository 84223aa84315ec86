import type { z } from 'zod';
import { parseInput, type Call, type CallInput, type CallOutput } from '#contracts';
import { coerceFields, inputSchema } from '../relay/input-schema.js';
import type { Fields } from '../relay/json.js';

export interface ToolContext {
  ask<C extends Call>(call: C, input: CallInput<C>): Promise<CallOutput<C>>;
  publicUrl: string;
}

interface ToolDefinition<Input extends z.ZodType, Output extends z.ZodType> {
  name: string;
  title: string;
  description: string;
  readOnly: boolean;
  input: Input;
  output: Output;
  run(input: z.output<Input>, context: ToolContext): Promise<z.input<Output>>;
}

const objectSchema = (schema: z.ZodType) => ({ ...(inputSchema(schema) as Fields), type: 'object' as const });

/** Models fill the arguments that they do not need with null. */
const withoutNulls = (fields: Fields): Fields =>
  Object.fromEntries(Object.entries(fields).filter(([, value]) => value !== null));

export function defineTool<Input extends z.ZodType, Output extends z.ZodType<Fields>>({
  input,
  output,
  readOnly,
  run,
  ...words
}: ToolDefinition<Input, Output>) {
  return {
    listing: {
      ...words,
      inputSchema: objectSchema(input),
      outputSchema: objectSchema(output),
      // No tool destroys anything: hiding keeps the memory, and a person can restore it.
      annotations: { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false },
    },
    async call(fields: Fields, context: ToolContext): Promise<Fields> {
      const parsed = parseInput(input, coerceFields(input, withoutNulls(fields)));
      return output.parse(await run(parsed, context));
    },
  };
}
