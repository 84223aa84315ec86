import { randomUUID } from 'node:crypto';
import { jetstream } from '@nats-io/jetstream';
import { connect, headers, type NatsConnection } from '@nats-io/transport-node';

/** The client itself does not read a user and password from a URL. */
export function connectNats(url: string): Promise<NatsConnection> {
  const { host, username, password } = new URL(url);
  return connect({
    servers: host,
    ...(username && { user: username, pass: password }),
    ...(username === 'vouch' && { inboxPrefix: '_VOUCH' }),
  });
}

/** Publishes SessionEnded as an agent does, and waits for the acknowledgement. */
export async function publishSession(natsUrl: string, key: string, session: unknown): Promise<void> {
  const connection = await connectNats(natsUrl);
  try {
    const authorised = headers();
    authorised.set('Authorization', `Bearer ${key}`);
    const event = {
      specversion: '1.0',
      id: randomUUID(),
      source: 'urn:example:agent',
      type: 'vouch.session.ended.v1',
      data: session,
    };
    await jetstream(connection).publish('vouch.in.session.ended', JSON.stringify(event), {
      headers: authorised,
    });
  } finally {
    await connection.close();
  }
}
