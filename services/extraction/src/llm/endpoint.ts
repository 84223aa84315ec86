import { VouchError } from '#contracts';
import type { Connection } from './connection.js';
import { LlmFailure } from './failure.js';
import { causeOf } from './http-errors.js';
import { type Completion, completionIn } from './reply.js';
import { type Dialect, FORMATS, requestFor, type Task } from './request.js';

const SMALLEST_CAP = 1_024;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 15_000;
const LONGEST_RETRY_AFTER_MS = 300_000;

const outage = (): VouchError =>
  new VouchError('unavailable', 'The LLM endpoint is not answering, or is limiting its rate.');

/** An OpenAI-compatible server. It throws `unavailable` for what will pass and `LlmFailure` for what will not. */
export class Endpoint {
  private dialect: Dialect;
  private pauseMs = FIRST_PAUSE_MS;
  private pausedUntil = 0;

  constructor(
    private readonly connection: Connection,
    readonly model: string,
    cap: number,
  ) {
    // Ollama silently ignores the newer name, whereas a server that refuses the older one says so.
    const isOpenAi = new URL(connection.address.baseUrl).hostname === 'api.openai.com';
    this.dialect = { format: 'json_schema', capName: isOpenAi ? 'max_completion_tokens' : 'max_tokens', cap };
  }

  /** Changes the request until the server takes it. Only a change that the server asked for is remembered. */
  async complete(task: Task, data: string, signal: AbortSignal): Promise<Completion> {
    if (Date.now() < this.pausedUntil) throw outage();
    const tried = { ...this.dialect };
    const firstCapName = tried.capName;
    const learned: Partial<Dialect> = {};
    for (;;) {
      const { ok, status, body, retryAfter } = await this.connection
        .post(requestFor(this.model, task, data, tried), signal)
        .catch(() => {
          // One caller running out of time says nothing about the next.
          throw signal.aborted ? new LlmFailure('timeout') : this.pause(null);
        });
      if (ok) {
        this.dialect = { ...this.dialect, ...learned };
        this.pauseMs = FIRST_PAUSE_MS;
        return completionIn(body);
      }
      const cause = causeOf(status, body);
      const plainer = FORMATS[FORMATS.indexOf(tried.format) + 1];
      if (cause === 'outage') throw this.pause(retryAfter);
      if (cause === 'cap_name' && tried.capName === firstCapName)
        learned.capName = tried.capName =
          firstCapName === 'max_tokens' ? 'max_completion_tokens' : 'max_tokens';
      // vLLM counts the cap against the context, and OpenAI against the tokens of a minute.
      else if (cause === 'too_long' && tried.cap >= 2 * SMALLEST_CAP) tried.cap = Math.floor(tried.cap / 2);
      else if (cause === 'format' && plainer) learned.format = tried.format = plainer;
      else if (cause === 'rejected' && plainer) tried.format = plainer;
      else throw new LlmFailure(cause === 'cap_name' || cause === 'format' ? 'rejected' : cause);
    }
  }

  private pause(retryAfter: string | null): VouchError {
    const askedMs = Math.min(Number(retryAfter) * 1000, LONGEST_RETRY_AFTER_MS);
    this.pausedUntil = Date.now() + (askedMs || this.pauseMs);
    this.pauseMs = Math.min(this.pauseMs * 2, LONGEST_PAUSE_MS);
    return outage();
  }
}
