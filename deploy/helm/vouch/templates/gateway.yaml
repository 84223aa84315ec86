{{- $gateway := dict "root" . "name" "gateway" }}
apiVersion: v1
kind: Service
metadata:
  {{- include "vouch.metadata" $gateway | nindent 2 }}
spec:
  selector:
    {{- include "vouch.selector" $gateway | nindent 4 }}
  ports:
    - { name: http, port: 7700, targetPort: http }
    - { name: grpc, port: 7701, targetPort: grpc, appProtocol: kubernetes.io/h2c }
{{- if .Values.ingress.enabled }}
{{- $host := (urlParse .Values.publicUrl).hostname }}
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "vouch.metadata" $gateway | nindent 2 }}
  annotations: {{ toJson .Values.ingress.annotations }}
spec:
  {{- with .Values.ingress.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- with .Values.ingress.tlsSecret }}
  tls: [{ hosts: [{{ $host | quote }}], secretName: {{ . | quote }} }]
  {{- end }}
  rules:
    - host: {{ $host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: {{ include "vouch.name" $gateway }}, port: { name: http } } }
{{- end }}
