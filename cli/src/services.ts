import type { ServiceDefinition } from '#bus';
import { SERVICE_NAMES, type ServiceName } from '#contracts';

/** Imported on demand, so that a process loads only the services that it runs. */
export const loadService: Record<ServiceName, () => Promise<ServiceDefinition>> = {
  governance: async () => (await import('../../services/governance/src/index.js')).governanceService,
  audit: async () => (await import('../../services/audit/src/index.js')).auditService,
  guardrails: async () => (await import('../../services/guardrails/src/index.js')).guardrailsService,
  embedding: async () => (await import('../../services/embedding/src/index.js')).embeddingService,
  extraction: async () => (await import('../../services/extraction/src/index.js')).extractionService,
  ingest: async () => (await import('../../services/ingest/src/index.js')).ingestService,
  search: async () => (await import('../../services/search/src/index.js')).searchService,
  gateway: async () => (await import('../../services/gateway/src/index.js')).gatewayService,
};

export const loadAllServices = (): Promise<ServiceDefinition[]> =>
  Promise.all(SERVICE_NAMES.map((name) => loadService[name]()));
