import { metrics, type Attributes } from '@opentelemetry/api';

const LATENCY_BUCKETS = [0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30];

export interface Reading {
  value: number;
  attributes?: Attributes;
}

/** Made after telemetry has started: an instrument from before would record nothing. Attributes are fixed words. */
export class Metrics {
  private readonly meter = metrics.getMeter('vouch');

  counter(name: string, description: string) {
    return this.meter.createCounter(name, { description });
  }

  latency(name: string, description: string) {
    return this.meter.createHistogram(name, {
      description,
      unit: 's',
      advice: { explicitBucketBoundaries: LATENCY_BUCKETS },
    });
  }

  /** `read` runs at each export, and so never with telemetry off. During an outage there is no reading. */
  gauge(name: string, options: { description: string; unit?: string }, read: () => Promise<Reading[]>): void {
    this.meter.createObservableGauge(name, options).addCallback(async (result) => {
      for (const { value, attributes } of await read().catch(() => [])) result.observe(value, attributes);
    });
  }
}
