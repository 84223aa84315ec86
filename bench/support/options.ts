import { parseArgs } from 'node:util';

type Flags<Defaults> = { [Name in keyof Defaults]: Defaults[Name] extends number ? number : string };

/** A flag takes a whole number above 0, or text if its default is text. Anything else ends the process with its usage. */
export function readFlags<Defaults extends Record<string, number | string>>(
  defaults: Defaults,
): Flags<Defaults> {
  const names = Object.keys(defaults);
  try {
    const { values } = parseArgs({
      options: Object.fromEntries(names.map((name) => [name, { type: 'string' }])),
    });
    const valueOf = (name: string) => {
      if (values[name] === undefined || typeof defaults[name] === 'string')
        return values[name] ?? defaults[name];
      const value = Number(values[name]);
      if (!Number.isInteger(value) || value < 1) throw new Error(`--${name} must be a whole number above 0.`);
      return value;
    };
    return Object.fromEntries(names.map((name) => [name, valueOf(name)])) as Flags<Defaults>;
  } catch (error) {
    console.error(error instanceof Error ? error.message : error);
    console.error(
      `The flags, with their defaults: ${names.map((name) => `--${name} ${JSON.stringify(defaults[name])}`).join(' ')}`,
    );
    process.exit(2);
  }
}
