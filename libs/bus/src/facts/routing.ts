import { FACTS, type FactName, type ServiceName } from '#contracts';

export const EVERY_FACT = '>';

/** The services that must finish a fact before its outbox row goes. */
export const handlersOf = (name: FactName): ServiceName[] => ['audit', ...FACTS[name].handledBy];

export const durableName = (service: ServiceName, pattern: string): string =>
  service === 'audit' ? service : `${service}_${pattern.replace('.', '_')}`;

export function requireRouted(service: ServiceName, pattern: string): void {
  const routed =
    pattern === EVERY_FACT ? service === 'audit' : FACTS[pattern as FactName].handledBy.includes(service);
  if (!routed)
    throw new Error(
      `FACTS does not route ${pattern} to ${service}, so a lost one would not be emitted again.`,
    );
}
