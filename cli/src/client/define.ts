import { InvalidArgumentError, type Command } from 'commander';

/** A command that talks to a running Vouch. `examples` are what follows its name. */
export function define(parent: Command, signature: string, description: string, examples: string[]): Command {
  const command = parent.command(signature).description(description);
  const name = [parent.parent?.name(), parent.name(), command.name()].filter(Boolean).join(' ');
  const lines = examples.map((example) => `  ${name} ${example}`.trimEnd());
  return command.addHelpText('after', `\nExamples:\n${lines.join('\n')}`);
}

/**
 * Gives the command `--json`, and the action that `load` imports once it is chosen.
 * The action gets the options, then the arguments, as the command declares them.
 */
export function runs(command: Command, load: () => Promise<(...given: never[]) => Promise<void>>): void {
  command.option('--json', 'print the answer as JSON').action(async () => {
    const options = command.optsWithGlobals();
    try {
      const action = await load();
      await action(...([options, ...command.processedArgs] as never[]));
    } catch (error) {
      (await import('./failure.js')).reportFailure(error, options);
    }
  });
}

export const repeated = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function wholeNumber(value: string): number {
  if (!/^\d+$/.test(value)) throw new InvalidArgumentError('It must be a whole number.');
  return Number(value);
}
