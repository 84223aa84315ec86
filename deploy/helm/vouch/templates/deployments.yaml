{{- range $name, $service := .Values.services }}
{{- $component := dict "root" $ "name" $name }}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  {{- include "vouch.metadata" $component | nindent 2 }}
spec:
  selector:
    matchLabels:
      {{- include "vouch.selector" $component | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "vouch.selector" $component | nindent 8 }}
    spec:
      {{- include "vouch.pod" $ | nindent 6 }}
      terminationGracePeriodSeconds: 60
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              {{- include "vouch.selector" $component | nindent 14 }}
      containers:
        - name: {{ $name }}
          args: [serve, {{ $name }}]
          {{- include "vouch.container" $ | nindent 10 }}
            {{- if ($.Values.metrics).enabled }}
            {{- $given := $.Values.settings | default dict }}
            {{- if not $given.OTEL_METRICS_EXPORTER }}
            - { name: OTEL_METRICS_EXPORTER, value: prometheus }
            {{- end }}
            {{- /* Traces would otherwise be sent to localhost. */}}
            {{- if not (or $given.OTEL_TRACES_EXPORTER $given.OTEL_EXPORTER_OTLP_ENDPOINT $given.OTEL_EXPORTER_OTLP_TRACES_ENDPOINT) }}
            - { name: OTEL_TRACES_EXPORTER, value: none }
            {{- end }}
            {{- end }}
          resources: {{ toJson $service.resources }}
          ports:
            - { name: http, containerPort: 7700 }
            {{- if ($.Values.metrics).enabled }}
            - { name: metrics, containerPort: 9464 }
            {{- end }}
            {{- if eq $name "gateway" }}
            - { name: grpc, containerPort: 7701 }
          # The pod leaves the Service's endpoints before it stops taking requests.
          lifecycle: { preStop: { exec: { command: [sleep, "5"] } } }
            {{- end }}
          startupProbe: { httpGet: { path: /healthz, port: http }, periodSeconds: 2, failureThreshold: 150 }
          livenessProbe: { httpGet: { path: /healthz, port: http }, timeoutSeconds: 5, failureThreshold: 6 }
          readinessProbe: { httpGet: { path: /readyz, port: http }, timeoutSeconds: 5, periodSeconds: 5 }
{{- end }}
