import { startService } from '#bus';
import { SERVICE_NAMES } from '#contracts';
import { Log, Settings } from '#platform';
import { stopRequested } from '../processes/signals.js';
import { loadService } from '../services.js';

export async function serve(requested: string): Promise<void> {
  const name = SERVICE_NAMES.find((known) => known === requested);
  if (!name) throw new Error(`There is no service "${requested}". Choose from ${SERVICE_NAMES.join(', ')}.`);
  const { env } = process;
  const { VOUCH_LOG_LEVEL, VOUCH_HTTP_PORT } = new Settings(env).platform;
  const log = new Log(name, VOUCH_LOG_LEVEL);

  const stopping = stopRequested();
  const starting = startService(await loadService[name](), { env, listen: true, waitForServers: true });
  const service = await Promise.race([starting, stopping]);
  if (service) {
    log.info('Ready', { port: VOUCH_HTTP_PORT });
    await stopping;
    await service.stop();
    log.info('Stopped');
  }
  process.exit(0);
}
