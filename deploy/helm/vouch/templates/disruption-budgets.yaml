{{- range $name, $service := .Values.services }}
{{- $component := dict "root" $ "name" $name }}
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  {{- include "vouch.metadata" $component | nindent 2 }}
spec:
  maxUnavailable: 1
  selector:
    matchLabels:
      {{- include "vouch.selector" $component | nindent 6 }}
{{- end }}
