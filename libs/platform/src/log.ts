import { trace } from '@opentelemetry/api';
import { pino, type Logger } from 'pino';
import { VouchError } from '#contracts';
import { PermanentFailure } from './database/outage.js';

type Fields = Record<string, string | number | boolean | null | undefined>;

/** An error's kind and code. Its message is left out, because drivers and parsers quote their input. */
export function nameError(error: unknown): string {
  if (error instanceof VouchError) return error.code === 'unavailable' ? error.message : error.code;
  if (error instanceof PermanentFailure) return error.message;
  if (!(error instanceof Error)) return typeof error;
  return 'code' in error && error.code ? `${error.name} ${String(error.code)}` : error.name;
}

function framesOf(error: unknown): string[] | undefined {
  if (!(error instanceof Error) || error instanceof VouchError || !error.stack) return undefined;
  const afterMessage = error.stack.slice(error.stack.indexOf(error.message) + error.message.length);
  return afterMessage.match(/(?<=^ {4}at ).*:\d+:\d+\)?$/gm)?.slice(0, 8);
}

/** JSON lines on standard error. Messages are fixed words and fields are ids: never users' text. */
export class Log {
  private readonly logger: Logger;

  constructor(service: string, level: string) {
    this.logger = pino(
      {
        level,
        base: { service },
        mixin: () => ({ trace_id: trace.getActiveSpan()?.spanContext().traceId }),
        timestamp: pino.stdTimeFunctions.isoTime,
        formatters: { level: (label) => ({ level: label }) },
      },
      process.stderr,
    );
  }

  debug(message: string, fields: Fields = {}): void {
    this.logger.debug(fields, message);
  }

  info(message: string, fields: Fields = {}): void {
    this.logger.info(fields, message);
  }

  warn(message: string, fields: Fields = {}): void {
    this.logger.warn(fields, message);
  }

  error(message: string, error: unknown, fields: Fields = {}): void {
    this.logger.error({ ...fields, error: nameError(error), frames: framesOf(error) }, message);
  }
}
