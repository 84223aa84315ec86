{{- if (.Values.grpcIngress).enabled }}
{{- $grpc := dict "root" . "name" "grpc" }}
{{- $host := required "grpcIngress.host must be set when grpcIngress is enabled" .Values.grpcIngress.host }}
apiVersion: v1
kind: Service
metadata:
  {{- include "vouch.metadata" $grpc | nindent 2 }}
  annotations: {{ toJson .Values.grpcIngress.serviceAnnotations }}
spec:
  selector:
    {{- include "vouch.selector" (dict "root" . "name" "gateway") | nindent 4 }}
  ports:
    - { name: grpc, port: 7701, targetPort: grpc, appProtocol: kubernetes.io/h2c }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  {{- include "vouch.metadata" $grpc | nindent 2 }}
  annotations: {{ toJson .Values.grpcIngress.annotations }}
spec:
  {{- with .Values.grpcIngress.className }}
  ingressClassName: {{ . | quote }}
  {{- end }}
  {{- with .Values.grpcIngress.tlsSecret }}
  tls: [{ hosts: [{{ $host | quote }}], secretName: {{ . | quote }} }]
  {{- end }}
  rules:
    - host: {{ $host | quote }}
      http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: {{ include "vouch.name" $grpc }}, port: { name: grpc } } }
{{- end }}
