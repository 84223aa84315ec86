import type { Env } from '../settings.js';

const TURNS_IT_ON = /^OTEL_(EXPORTER_OTLP_(TRACES_|METRICS_)?ENDPOINT|(TRACES|METRICS)_EXPORTER)$/;

async function startSdk(serviceName: string, env: Env) {
  const [{ NodeSDK }, { envDetector, serviceInstanceIdDetector }] = await Promise.all([
    import('@opentelemetry/sdk-node'),
    import('@opentelemetry/resources'),
  ]);
  // No automatic instrumentation, which would record URLs and SQL, and no detector that looks beyond the process.
  const sdk = new NodeSDK({
    serviceName: env.OTEL_SERVICE_NAME || serviceName,
    resourceDetectors: [serviceInstanceIdDetector, envDetector],
    logRecordProcessors: [],
  });
  sdk.start();
  return sdk;
}

let shared: ReturnType<typeof startSdk> | undefined;
let users = 0;

/**
 * Exports traces and metrics if the standard `OTEL_*` settings name a destination. The services of one process share
 * the SDK, and the last to call the returned function flushes it.
 */
export async function startTelemetry(serviceName: string, env: Env): Promise<() => Promise<void>> {
  if (!Object.entries(env).some(([name, value]) => value && TURNS_IT_ON.test(name)))
    return () => Promise.resolve();
  const sdk = await (shared ??= startSdk(serviceName, env));
  users++;
  return async () => {
    if (--users === 0) await sdk.shutdown();
  };
}
