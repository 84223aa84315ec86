import { Injectable, Module, type OnApplicationBootstrap, type OnApplicationShutdown } from '@nestjs/common';
import { Log, Settings } from '#platform';
import { RateLimits } from '../relay/rate-limits.js';
import { Relay } from '../relay/relay.js';
import { RelayModule } from '../relay/relay.module.js';

@Injectable()
class GrpcListener implements OnApplicationBootstrap, OnApplicationShutdown {
  private stop?: () => Promise<void>;

  constructor(
    private readonly relay: Relay,
    private readonly limits: RateLimits,
    private readonly settings: Settings,
    private readonly log: Log,
  ) {}

  async onApplicationBootstrap(): Promise<void> {
    // Loaded here, so that a process that runs another service does not pay for it.
    const [{ serveGrpc }, { GrpcHandlers }] = await Promise.all([
      import('./server.js'),
      import('./handlers.js'),
    ]);
    this.stop = await serveGrpc(this.settings, new GrpcHandlers(this.relay, this.limits, this.log));
  }

  async onApplicationShutdown(): Promise<void> {
    await this.stop?.();
  }
}

@Module({ imports: [RelayModule], providers: [GrpcListener] })
export class GrpcModule {}
