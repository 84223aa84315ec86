// `vouch`, from a checkout: installs and builds whatever is missing first.
import { build } from './nx.js';

const SLOW_TO_LOAD = ['@nestjs/microservices', '@nestjs/platform-fastify', '@grpc/grpc-js', 'typeorm', 'zod'];

const built = build();
// Nx takes most of a second to find that nothing has changed. A start loads its libraries meanwhile.
if (['up', 'demo'].includes(process.argv[2])) for (const name of SLOW_TO_LOAD) await import(name);
await built;
await import('../cli/bin/vouch.js');
