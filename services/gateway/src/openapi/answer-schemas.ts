import { z } from 'zod';
import { tidy, type JsonSchema } from '../relay/input-schema.js';

/** JSON Schemas of what Vouch sends, with the named parts shared as `components.schemas`. */
export function answerSchemas(outputs: Record<string, z.ZodType>) {
  const generated = z.toJSONSchema(z.object(outputs), {
    override(context) {
      tidy(context);
      // Answers may gain fields.
      if (context.jsonSchema.additionalProperties === false) delete context.jsonSchema.additionalProperties;
      delete context.jsonSchema.id;
    },
  });
  const { properties, $defs = {} } = JSON.parse(
    JSON.stringify(generated).replaceAll('"#/$defs/', '"#/components/schemas/'),
  ) as { properties: Record<string, JsonSchema>; $defs?: Record<string, JsonSchema> };
  return { schemas: properties, components: $defs };
}
