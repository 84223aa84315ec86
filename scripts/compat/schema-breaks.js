// What a change of JSON Schema breaks: for an input, what callers could send; for an output, what they could rely on.
const LOWER_BOUNDS = ['minimum', 'exclusiveMinimum', 'minLength', 'minItems'];
const UPPER_BOUNDS = ['maximum', 'exclusiveMaximum', 'maxLength', 'maxItems'];

const valuesOf = (schema) => schema.enum ?? ('const' in schema ? [schema.const] : undefined);
const within = (narrow, wide) => !wide || narrow === wide || (narrow === 'integer' && wide === 'number');

function branchesOf(schema) {
  const options = schema.anyOf ?? schema.oneOf;
  if (options) return options.flatMap(branchesOf);
  return Array.isArray(schema.type) ? schema.type.map((type) => ({ ...schema, type })) : [schema];
}

function* tightenings(old, next) {
  for (const bound of LOWER_BOUNDS) if (next[bound] > (old[bound] ?? -Infinity)) yield `${bound} was raised`;
  for (const bound of UPPER_BOUNDS) if (next[bound] < (old[bound] ?? Infinity)) yield `${bound} was lowered`;
  for (const rule of ['pattern', 'format'])
    if (next[rule] && next[rule] !== old[rule]) yield `${rule} changed`;
  if (valuesOf(next) && !valuesOf(old)) yield 'now takes only listed values';
  if (next.additionalProperties === false && old.additionalProperties !== false)
    yield 'now refuses other fields';
}

function* branchBreaks(old, next, direction, at) {
  const isInput = direction === 'input';
  if (!(isInput ? within(old.type, next.type) : within(next.type, old.type)))
    return yield `${at}: was ${old.type ?? 'anything'}, is ${next.type ?? 'anything'}`;

  for (const value of valuesOf(old) ?? [])
    if (valuesOf(next)?.includes(value) === false) yield `${at}: the value ${value} was removed`;
  if (isInput) for (const change of tightenings(old, next)) yield `${at}: ${change}`;
  else if (old.format && old.format !== next.format) yield `${at}: format changed`;

  const [wasRequired, isRequired] = [old.required ?? [], next.required ?? []];
  for (const [name, field] of Object.entries(old.properties ?? {})) {
    const kept = next.properties?.[name];
    if (!kept) yield `${at}.${name}: was removed`;
    else if (!isInput && wasRequired.includes(name) && !isRequired.includes(name))
      yield `${at}.${name}: may now be absent`;
    else yield* schemaBreaks(field, kept, direction, `${at}.${name}`);
  }
  if (isInput)
    for (const name of isRequired) if (!wasRequired.includes(name)) yield `${at}.${name}: is now required`;

  for (const part of ['items', 'additionalProperties'])
    if (typeof old[part] === 'object' && typeof next[part] === 'object')
      yield* schemaBreaks(old[part], next[part], direction, `${at}[]`);
}

/** The schemas must hold no `$ref`. `direction` is `input` or `output`. */
export function schemaBreaks(old, next, direction, at) {
  const [oldBranches, nextBranches] = [branchesOf(old), branchesOf(next)];
  const breaks = oldBranches.flatMap((branch) => {
    const alike = nextBranches.filter(({ type }) => type === branch.type);
    const attempts = (alike.length > 0 ? alike : nextBranches).map((one) => [
      ...branchBreaks(branch, one, direction, at),
    ]);
    return attempts.sort((a, b) => a.length - b.length)[0];
  });
  if (direction === 'input') {
    if (JSON.stringify(old.default) !== JSON.stringify(next.default) && 'default' in old)
      breaks.push(`${at}: the default changed`);
  } else if (breaks.length === 0) {
    for (const { type } of nextBranches)
      if (!oldBranches.some((branch) => within(type, branch.type))) breaks.push(`${at}: may now be ${type}`);
  }
  return breaks;
}
