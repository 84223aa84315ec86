{{- if .Values.networkPolicy.enabled }}
{{- range $name, $service := .Values.services }}
{{- $component := dict "root" $ "name" $name }}
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  {{- include "vouch.metadata" $component | nindent 2 }}
spec:
  podSelector:
    matchLabels:
      {{- include "vouch.selector" $component | nindent 6 }}
  policyTypes: [Ingress, Egress]
  ingress:
    {{- if eq $name "gateway" }}
    - from: {{ toJson $.Values.networkPolicy.gatewayFrom }}
      ports: [{ port: http }, { port: grpc }]
    {{- end }}
    {{- if ($.Values.metrics).enabled }}
    - from: {{ $.Values.networkPolicy.metricsFrom | default (list (dict "namespaceSelector" dict)) | toJson }}
      ports: [{ port: metrics }]
    {{- end }}
  egress:
    - ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
    {{- range $.Values.networkPolicy.egress | default (list dict) }}
    - {{ toJson . }}
    {{- end }}
    {{- if eq $name "governance" }}
    {{- range $.Values.networkPolicy.webhookEgress }}
    - {{ toJson . }}
    {{- end }}
    {{- end }}
{{- end }}
{{- end }}
