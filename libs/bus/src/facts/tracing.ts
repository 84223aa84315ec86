import { context, createContextKey } from '@opentelemetry/api';
import type { Fact } from '#contracts';
import { contextFrom, failSpan, openSpan, SpanKind, traceparentOf, type TraceContext } from '#platform';

const CAUSES = createContextKey('the trace of each fact in hand, by its target');

/** One batch holds facts of many traces, so each gets a span of its own, and the first lends its trace to the calls. */
export async function traceHandling(
  service: string,
  batch: { fact: Fact; traceparent: unknown }[],
  handle: () => Promise<void>,
): Promise<void> {
  const traced = batch
    .filter(({ traceparent }) => traceparent)
    .map(({ fact, traceparent }) => {
      const attributes = { 'vouch.service': service, 'vouch.fact.id': fact.id };
      const opened = openSpan(
        `${service} handles ${fact.name}`,
        { kind: SpanKind.CONSUMER, attributes },
        contextFrom(traceparent),
      );
      return { ...opened, targetId: fact.targetId };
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

/** A new fact continues the trace of the fact in hand about the same target, or else the current one. */
export function traceparentFor(targetId: string | null): string | undefined {
  const causes = context.active().getValue(CAUSES) as Map<string | null, TraceContext> | undefined;
  return traceparentOf(causes?.get(targetId));
}
