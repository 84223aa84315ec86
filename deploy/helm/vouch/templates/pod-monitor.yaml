{{- if and (.Values.metrics).enabled ((.Values.metrics).podMonitor).enabled }}
apiVersion: monitoring.coreos.com/v1
kind: PodMonitor
metadata:
  {{- include "vouch.metadata" (dict "root" . "name" "metrics") | nindent 2 }}
    {{- range $name, $value := .Values.metrics.podMonitor.labels }}
    {{ $name }}: {{ $value | quote }}
    {{- end }}
spec:
  selector:
    matchLabels:
      app.kubernetes.io/name: vouch
      app.kubernetes.io/instance: {{ .Release.Name | quote }}
  podMetricsEndpoints:
    - port: metrics
      # The alerts and the dashboard expect the unit in the name, as it is after OTLP.
      metricRelabelings:
        - action: replace
          sourceLabels: [__name__]
          regex: (vouch_.+_(?:duration|age))(_bucket|_sum|_count)?
          targetLabel: __name__
          replacement: ${1}_seconds${2}
{{- end }}
