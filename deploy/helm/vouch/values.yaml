image:
  # Build it from deploy/Dockerfile and push it to a registry of yours.
  repository: ''
  # Default: the chart's appVersion.
  tag: ''
  pullPolicy: IfNotPresent
  pullSecrets: []

# A Secret whose keys are settings: DATABASE_URL, NATS_URL and VOUCH_SECRET, and as needed VOUCH_OWNER_EMAIL,
# VOUCH_OWNER_PASSWORD, QDRANT_API_KEY, VOUCH_LLM_API_KEY, OPENAI_API_KEY and the like. NATS_URL may list a cluster's
# servers.
existingSecret: ''

# The address that people and assistants reach Vouch at. Its host is also the Ingress's.
publicUrl: ''

qdrant:
  url: ''

nats:
  # 3 on a NATS cluster.
  streamReplicas: 1
  # A Secret with the key nats.creds.
  credentialsSecret: ''
  # A Secret with the keys tls.crt and tls.key.
  clientCertificateSecret: ''

# A Secret with the key ca.crt: the authority behind the certificates of Postgres, NATS and Qdrant.
caSecret: ''

webhooks:
  # Private names, addresses and ranges that webhooks may call, such as chat.tools.svc or 10.1.0.0/16.
  allowedHosts: []

# Any other setting of docs/settings.md, OTEL_*, and HTTPS_PROXY and NO_PROXY.
# These win over the Secret's; null removes one.
settings:
  # For each replica of the six services that store: 60 connections at the smallest size, and 260 at the largest.
  VOUCH_DATABASE_POOL: 5

ingress:
  enabled: false
  className: ''
  tlsSecret: ''
  # Allow bodies of 20 MB, and more for imports.
  annotations: {}

# gRPC has an Ingress and a host of its own, because controllers choose the backend's protocol for a whole Ingress.
grpcIngress:
  enabled: false
  host: ''
  className: ''
  tlsSecret: ''
  # ingress-nginx needs nginx.ingress.kubernetes.io/backend-protocol: GRPC.
  annotations: {}
  # For the Service behind it. Traefik needs traefik.ingress.kubernetes.io/service.serversscheme: h2c.
  serviceAnnotations: {}

metrics:
  # Every pod serves /metrics on port 9464 for Prometheus, in place of sending metrics by OTLP.
  enabled: false
  podMonitor:
    # Needs the Prometheus Operator.
    enabled: false
    labels: {}

networkPolicy:
  enabled: true
  # Who may reach the gateway. Empty: anyone. The other services are closed but for their metrics.
  gatewayFrom: []
  # Who may read the metrics. Empty: any pod in the cluster.
  metricsFrom: []
  # Egress rules for Postgres, NATS, Qdrant and any provider. Empty: all egress. DNS is always allowed.
  egress: []
  # Further egress rules for governance alone, which sends the webhooks. Needed when `egress` is set.
  webhookEgress: []

targetCpuPercent: 70
nodeSelector: {}
tolerations: []

services:
  gateway:
    minReplicas: 2
    maxReplicas: 10
    resources: { requests: { cpu: '250m', memory: 256Mi }, limits: { memory: 1Gi } }
  governance:
    minReplicas: 2
    maxReplicas: 6
    resources: { requests: { cpu: '250m', memory: 256Mi }, limits: { memory: 768Mi } }
  search:
    minReplicas: 2
    maxReplicas: 10
    resources: { requests: { cpu: '250m', memory: 256Mi }, limits: { memory: 1Gi } }
  # Up to five model processes.
  embedding:
    minReplicas: 2
    maxReplicas: 20
    resources: { requests: { cpu: '1', memory: 768Mi }, limits: { memory: 2Gi } }
  extraction:
    minReplicas: 2
    maxReplicas: 6
    resources: { requests: { cpu: '100m', memory: 256Mi }, limits: { memory: 768Mi } }
  # Two file readers of up to 512 MB each.
  ingest:
    minReplicas: 2
    maxReplicas: 6
    resources: { requests: { cpu: '100m', memory: 256Mi }, limits: { memory: 1536Mi } }
  guardrails:
    minReplicas: 2
    maxReplicas: 6
    resources: { requests: { cpu: '100m', memory: 192Mi }, limits: { memory: 512Mi } }
  audit:
    minReplicas: 2
    maxReplicas: 4
    resources: { requests: { cpu: '100m', memory: 192Mi }, limits: { memory: 512Mi } }
