# Every option in use. deploy/check.sh validates the chart with these values.
image:
  repository: registry.example.com/vouch
  pullSecrets: [{ name: registry }]
existingSecret: vouch
publicUrl: https://vouch.example.com
qdrant:
  url: https://qdrant.data:6333
nats:
  streamReplicas: 3
  credentialsSecret: vouch-nats
  clientCertificateSecret: vouch-nats
caSecret: company-ca
webhooks:
  allowedHosts: [chat.tools.svc, 10.1.0.0/16]
settings:
  OTEL_EXPORTER_OTLP_ENDPOINT: http://collector.monitoring:4318
  VOUCH_LLM_BASE_URL: http://vllm.data:8000/v1
  VOUCH_LLM_MODEL: Qwen/Qwen3-32B
  VOUCH_LLM_MAX_OUTPUT_TOKENS: 4096
  VOUCH_LLM_DAILY_TOKENS: 5000000
ingress:
  enabled: true
  className: traefik
  tlsSecret: vouch-tls
grpcIngress:
  enabled: true
  host: grpc.vouch.example.com
  className: traefik
  tlsSecret: vouch-grpc-tls
  serviceAnnotations: { traefik.ingress.kubernetes.io/service.serversscheme: h2c }
metrics:
  enabled: true
  podMonitor: { enabled: true, labels: { release: prometheus } }
networkPolicy:
  metricsFrom:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } }
  gatewayFrom:
    - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: ingress } }
  egress:
    - to:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: data } }
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: monitoring } }
  webhookEgress:
    - ports: [{ port: 443 }]
      to:
        - ipBlock: { cidr: 0.0.0.0/0, except: [10.0.0.0/8, 172.16.0.0/12, 192.168.0.0/16, 169.254.0.0/16] }
    - to:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: tools } }
        - ipBlock: { cidr: 10.1.0.0/16 }
