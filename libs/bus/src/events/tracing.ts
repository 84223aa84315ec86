import { context, createContextKey } from '@opentelemetry/api';
import type { DomainEvent } from '#contracts';
import { contextFrom, failSpan, openSpan, SpanKind, traceparentOf, type TraceContext } from '#platform';

const CAUSES = createContextKey('the trace of each event in hand, by its target');

/** One batch holds events of many traces, so each gets a span of its own, and the first lends its trace to the calls. */
export async function traceHandling(
  service: string,
  batch: { event: DomainEvent; traceparent: unknown }[],
  handle: () => Promise<void>,
): Promise<void> {
  const traced = batch
    .filter(({ traceparent }) => traceparent)
    .map(({ event, traceparent }) => {
      const attributes = { 'vouch.service': service, 'vouch.fact.id': event.id };
      const opened = openSpan(
        `${service} handles ${event.name}`,
        { kind: SpanKind.CONSUMER, attributes },
        contextFrom(traceparent),
      );
      return { ...opened, targetId: event.targetId };
    });
  const causes = new Map(traced.map(({ targetId, within }) => [targetId, within]));
  try {
    await context.with((traced[0]?.within ?? context.active()).setValue(CAUSES, causes), handle);
  } catch (error) {
    for (const { span } of traced) failSpan(span, error);
    throw error;
  } finally {
    for (const { span } of traced) span.end();
  }
}

/** A new event continues the trace of the event in hand about the same target, or else the current one. */
export function traceparentFor(targetId: string | null): string | undefined {
  const causes = context.active().getValue(CAUSES) as Map<string | null, TraceContext> | undefined;
  return traceparentOf(causes?.get(targetId));
}
