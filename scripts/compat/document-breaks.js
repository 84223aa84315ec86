import { schemaBreaks } from './schema-breaks.js';

function withoutRefs(document, node = document) {
  if (Array.isArray(node)) return node.map((item) => withoutRefs(document, item));
  if (typeof node !== 'object' || node === null) return node;
  const target = node.$ref
    ?.split('/')
    .slice(1)
    .reduce((parent, key) => parent[key], document);
  if (target) return withoutRefs(document, target);
  return Object.fromEntries(Object.entries(node).map(([key, value]) => [key, withoutRefs(document, value)]));
}

/** Every entry of `old` must be in `next`, where `compare` finds no break in it. */
const kept = (old, next, nameOf, compare) =>
  Object.entries(old ?? {}).flatMap(([key, value]) =>
    next?.[key] ? compare(value, next[key], nameOf(key)) : [`${nameOf(key)}: was removed`],
  );

const unchanged = (old, next, at) => (JSON.stringify(old) === JSON.stringify(next) ? [] : [`${at}: changed`]);

const contentBreaks = (old, next, direction, at) =>
  kept(
    old?.content,
    next?.content,
    (type) => `${at} ${type}`,
    (was, is, name) => schemaBreaks(was.schema, is.schema, direction, name),
  );

const parametersAsObject = ({ parameters = [] }) => ({
  properties: Object.fromEntries(parameters.map((one) => [`${one.in}.${one.name}`, one.schema])),
  required: parameters.filter((one) => one.required).map((one) => `${one.in}.${one.name}`),
});

const operationBreaks = (old, next, at) => [
  ...unchanged(old.operationId, next.operationId, `${at} operationId`),
  ...unchanged(old.security, next.security, `${at} security`),
  ...schemaBreaks(parametersAsObject(old), parametersAsObject(next), 'input', `${at} parameters`),
  ...(next.requestBody?.required && !old.requestBody?.required ? [`${at} body: is now required`] : []),
  ...contentBreaks(old.requestBody, next.requestBody, 'input', `${at} body`),
  ...kept(
    old.responses,
    next.responses,
    (status) => `${at} ${status}`,
    (was, is, name) => contentBreaks(was, is, 'output', name),
  ),
];

export const openApiBreaks = (old, next) =>
  kept(withoutRefs(old).paths, withoutRefs(next).paths, String, (was, is, path) =>
    kept(was, is, (method) => `${method.toUpperCase()} ${path}`, operationBreaks),
  );

const toolsByName = (tools) => Object.fromEntries(tools.map((tool) => [tool.name, tool]));

export const toolBreaks = (old, next) =>
  kept(toolsByName(old), toolsByName(next), String, (was, is, name) => [
    ...schemaBreaks(withoutRefs(was.inputSchema), withoutRefs(is.inputSchema), 'input', `${name} arguments`),
    ...schemaBreaks(withoutRefs(was.outputSchema), withoutRefs(is.outputSchema), 'output', `${name} result`),
  ]);

const payloadOf = ({ channel }) => channel.messages.event.payload;

export const asyncApiBreaks = (old, next) =>
  kept(withoutRefs(old).operations, withoutRefs(next).operations, String, (was, is, name) => [
    ...unchanged(was.channel.address, is.channel.address, `${name} subject`),
    ...schemaBreaks(payloadOf(was), payloadOf(is), was.action === 'receive' ? 'input' : 'output', name),
  ]);
