import { randomUUID } from 'node:crypto';
import { setTimeout as pause } from 'node:timers/promises';
import { Client, type Answer } from '../../testing/index.js';
import { timed } from '../support/index.js';
import type { Random } from './random.js';

const MOST_TRIES = 600;

export interface Request {
  token: string | undefined;
  method: 'GET' | 'POST';
  path: string;
  body?: unknown;
}

export interface Manners {
  /** How long an answer is waited for. The request may still take effect after that. */
  timeoutMs: number;
  /** Waits after a 503 or no answer, and says whether to send the request again. */
  beforeRetry(request: Request): Promise<boolean>;
  onAnswer?(answer: Answer | undefined, ms: number): void;
}

export const isDegraded = ({ body }: Answer): boolean =>
  Reflect.get(Object(body) as object, 'degraded') === true;

/** Behaves as integrators are told to: it sends again, with the same Idempotency-Key, until it is answered. */
export class Sender {
  /** Answers that are neither a success nor a 503 that says when to come back. */
  readonly wrongAnswers: string[] = [];

  constructor(
    readonly gateways: string[],
    private readonly random: Random,
    public manners: Manners,
  ) {}

  async send<Body>(request: Request): Promise<Body | undefined> {
    const { method, path } = request;
    const key = randomUUID();
    for (let tries = 0; tries < MOST_TRIES; tries++) {
      const { manners } = this;
      const [ms, answer] = await timed(() => this.attempt<Body>(request, key));
      manners.onAnswer?.(answer, ms);
      if (answer && answer.status < 300) return answer.body;
      if (answer && !(answer.status === 503 && answer.headers.has('retry-after'))) {
        this.wrongAnswers.push(`${method} ${path} answered ${JSON.stringify(answer.body)}`);
        return undefined;
      }
      if (!(await manners.beforeRetry(request))) return undefined;
    }
    throw new Error(`${method} ${path} was never answered.`);
  }

  private attempt<Body>({ token, method, path, body }: Request, key: string) {
    const client = new Client(this.random.pick(this.gateways), token);
    const settled = new AbortController();
    return Promise.race([
      client.request<Body>(method, path, body, { 'idempotency-key': key }),
      pause(this.manners.timeoutMs, undefined, settled),
    ])
      .catch(() => undefined)
      .finally(() => settled.abort());
  }
}
