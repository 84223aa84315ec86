import { EVENTS, type EventName, type ServiceName } from '#contracts';

export const ANY_EVENT = '>';

/** The services that must finish an event before its outbox row goes. */
export const handlersOf = (name: EventName): ServiceName[] => ['audit', ...EVENTS[name].handledBy];

export const durableName = (service: ServiceName, pattern: string): string =>
  service === 'audit' ? service : `${service}_${pattern.replace('.', '_')}`;

export function requireRouted(service: ServiceName, pattern: string): void {
  const routed =
    pattern === ANY_EVENT ? service === 'audit' : EVENTS[pattern as EventName].handledBy.includes(service);
  if (!routed)
    throw new Error(
      `EVENTS does not route ${pattern} to ${service}, so a lost one would not be emitted again.`,
    );
}
