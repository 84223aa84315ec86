import { migrateService } from '#bus';
import { STAND_INS } from '../instance/settings.js';
import { loadAllServices } from '../services.js';

export async function migrate(): Promise<void> {
  const env = { ...process.env, ...STAND_INS, DATABASE_URL: process.env.DATABASE_URL };
  for (const service of await loadAllServices()) await migrateService(service, env);
  console.log('The database is up to date.');
}
