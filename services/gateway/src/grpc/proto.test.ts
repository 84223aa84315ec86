import { readFileSync } from 'node:fs';
import { fromBinary, ScalarType, createFileRegistry } from '@bufbuild/protobuf';
import { FileDescriptorSetSchema } from '@bufbuild/protobuf/wkt';
import { describe, expect, it } from 'vitest';
import { z } from 'zod';
import { Note, Problem, Review, watchEvents } from '#contracts';
import { ROUTES } from '../relay/routes.js';
import { rpcName, RPCS } from './rpcs.js';
import { SERVICES } from './services.js';

const descriptors = readFileSync(new URL('./generated/descriptors.binpb', import.meta.url));
const registry = createFileRegistry(fromBinary(FileDescriptorSetSchema, descriptors));
const services = [...registry].filter(({ kind }) => kind === 'service');
const methods = new Map(
  services.flatMap((service) => service.methods.map((method) => [method.name, method])),
);

const SCALARS = {
  [ScalarType.STRING]: 'string',
  [ScalarType.BYTES]: 'bytes',
  [ScalarType.BOOL]: 'boolean',
  [ScalarType.INT32]: 'integer',
  [ScalarType.INT64]: 'integer',
  [ScalarType.DOUBLE]: 'number',
};

// Both sides are brought to one notation: a type's name, [item] or {field}; "field?" for a scalar that may be absent.
function shapeOfMessage(message) {
  if (message.typeName === 'google.protobuf.Struct') return 'map';
  return Object.fromEntries(
    message.fields.map((field) => {
      const one = field.message ? shapeOfMessage(field.message) : SCALARS[field.scalar];
      const shape = { list: [one], map: 'map' }[field.fieldKind] ?? one;
      return [field.name + (field.proto.proto3Optional ? '?' : ''), shape];
    }),
  );
}

function shapeOfSchema(schema, io) {
  const root = z.toJSONSchema(schema, { io });
  const optionsOf = (node) => {
    if (node.$ref) return optionsOf(root.$defs[node.$ref.split('/').at(-1)]);
    return node.anyOf?.flatMap(optionsOf) ?? [node.type].flat().map((type) => ({ ...node, type }));
  };
  const shapeOf = (nodes) => {
    const options = nodes.flatMap(optionsOf).filter(({ type }) => type !== 'null');
    const [{ type, items, properties }] = options;
    if (type === 'array') return [shapeOf([items])];
    if (type !== 'object') return type;
    if (!properties) return 'map';
    const names = new Set(options.flatMap((option) => Object.keys(option.properties)));
    return Object.fromEntries(
      [...names].map((name) => {
        const fields = options.flatMap((option) => option.properties[name] ?? []);
        const shape = shapeOf(fields);
        const isNullable = fields.flatMap(optionsOf).some((option) => option.type === 'null');
        const mayLack = isNullable || options.some((option) => !option.required?.includes(name));
        return [name + (mayLack && typeof shape === 'string' && shape !== 'map' ? '?' : ''), shape];
      }),
    );
  };
  return shapeOf([root]);
}

const without = (shape, ...names) =>
  Object.fromEntries(Object.entries(shape).filter(([name]) => !names.includes(name)));

/** Where a request differs from its call's input on purpose. */
const REQUESTS = {
  RememberBatch: () => ({ items: [shapeOfSchema(Note, 'input')] }),
  ReviewCandidates: () => ({ items: [shapeOfSchema(Review, 'input')] }),
  EditMemory: (shape) => ({ ...shape, tags: { values: shape.tags } }),
  SubmitSource: (shape) => ({ ...without(shape, 'content_base64?'), 'file?': 'bytes' }),
  SubmitSession: ({ messages: [message], ...shape }) => ({
    ...shape,
    messages: [{ ...without(message, 'role?', 'content?'), role: 'string', content: 'string' }],
  }),
  Propose: (shape) => ({
    ...without(shape, 'category?', 'evidence?'),
    evidence: [{ quote: 'string', 'speaker?': 'string', 'turn?': 'integer' }],
  }),
};

function responseOf({ call, field, toResponse }) {
  if (field) return z.object({ [field]: call.output });
  if (!toResponse) return call.output;
  const answers = call.output.shape.items.element.options.filter((option) => option !== Problem);
  return z.object({ items: z.array(z.union([...answers, z.object({ problem: Problem })])) });
}

describe('proto/ and the shared schemas', () => {
  it('have the same operations as REST, and the event stream', () => {
    const expected = [...ROUTES.map(({ call }) => rpcName(call)), 'WatchEvents'].sort();
    expect([...methods.keys()].sort()).toEqual(expected);
    expect([...RPCS.keys(), 'WatchEvents'].sort()).toEqual(expected);
    expect(SERVICES.map(({ fullName }) => fullName).sort()).toEqual(
      services.map(({ typeName }) => typeName).sort(),
    );
  });

  it.each([...RPCS])('agree on the fields, types and optionality of %s', (name, rpc) => {
    const input = shapeOfSchema(rpc.call.input, 'input');
    expect(shapeOfMessage(methods.get(name).input)).toEqual(REQUESTS[name]?.(input) ?? input);
    expect(shapeOfMessage(methods.get(name).output)).toEqual(shapeOfSchema(responseOf(rpc), 'output'));
  });

  it('agree on the event stream', () => {
    const { input, output } = methods.get('WatchEvents');
    expect(shapeOfMessage(input)).toEqual(shapeOfSchema(watchEvents.input, 'input'));
    expect(shapeOfMessage(output)).toEqual(shapeOfSchema(watchEvents.output, 'output').items[0]);
  });
});
