import {
  context,
  propagation,
  ROOT_CONTEXT,
  SpanStatusCode,
  trace,
  type Context,
  type Span,
  type SpanOptions,
} from '@opentelemetry/api';
import { nameError } from '../log.js';

export { SpanKind, type Context as TraceContext } from '@opentelemetry/api';

/** The W3C `traceparent` that carries a trace to another process. Nothing when telemetry is off. */
export function traceparentOf(within: Context = context.active()): string | undefined {
  const carrier: { traceparent?: string } = {};
  propagation.inject(within, carrier);
  return carrier.traceparent;
}

export const contextFrom = (traceparent: unknown): Context =>
  typeof traceparent === 'string' ? propagation.extract(ROOT_CONTEXT, { traceparent }) : ROOT_CONTEXT;

export function openSpan(
  name: string,
  options: SpanOptions,
  parent: Context,
): { span: Span; within: Context } {
  const span = trace.getTracer('vouch').startSpan(name, options, parent);
  return { span, within: trace.setSpan(parent, span) };
}

/** Records the kind of the error and not its message, which may quote users' text. */
export function failSpan(span: Span, error: unknown): void {
  span.setStatus({ code: SpanStatusCode.ERROR, message: nameError(error) });
}

export async function inSpan<Result>(
  name: string,
  options: SpanOptions & { parent?: Context },
  work: (span: Span) => Promise<Result>,
): Promise<Result> {
  const { span, within } = openSpan(name, options, options.parent ?? context.active());
  try {
    return await context.with(within, work, undefined, span);
  } catch (error) {
    failSpan(span, error);
    throw error;
  } finally {
    span.end();
  }
}
