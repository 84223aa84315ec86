import { parseArgs } from 'node:util';

/** Reads flags that each take a whole number above 0, and ends the process with its usage on anything else. */
export function numberFlags<Name extends string>(defaults: Record<Name, number>): Record<Name, number> {
  const names = Object.keys(defaults) as Name[];
  try {
    const { values } = parseArgs({
      options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])),
    });
    const numberOf = (name: Name) => {
      if (values[name] === undefined) return defaults[name];
      const value = Number(values[name]);
      if (!Number.isInteger(value) || value < 1) throw new Error(`--${name} must be a whole number above 0.`);
      return value;
    };
    return Object.fromEntries(names.map((name) => [name, numberOf(name)])) as Record<Name, number>;
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    console.error(
      `The flags, with their defaults: ${names.map((name) => `--${name} ${defaults[name]}`).join(' ')}`,
    );
    process.exit(2);
  }
}
