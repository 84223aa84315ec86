{{/* Each of these takes a dict of the root context ($) and a component's name. */}}

{{- define "vouch.name" -}}
{{ .root.Release.Name | trunc 50 | trimSuffix "-" }}-{{ .name }}
{{- end }}

{{- define "vouch.selector" -}}
app.kubernetes.io/name: vouch
app.kubernetes.io/instance: {{ .root.Release.Name | quote }}
app.kubernetes.io/component: {{ .name }}
{{- end }}

{{- define "vouch.metadata" -}}
name: {{ include "vouch.name" . }}
labels:
  {{- include "vouch.selector" . | nindent 2 }}
  app.kubernetes.io/version: {{ .root.Chart.AppVersion | quote }}
  app.kubernetes.io/managed-by: {{ .root.Release.Service }}
{{- end }}

{{/* These take the root context. */}}

{{- define "vouch.secretFiles" -}}
{{ compact (list .Values.caSecret .Values.nats.credentialsSecret .Values.nats.clientCertificateSecret) | uniq | toJson }}
{{- end }}

{{- define "vouch.pod" -}}
automountServiceAccountToken: false
# Kubernetes would otherwise set variables such as VOUCH_GATEWAY_PORT.
enableServiceLinks: false
securityContext:
  runAsNonRoot: true
  runAsUser: 1000
  runAsGroup: 1000
  seccompProfile: { type: RuntimeDefault }
imagePullSecrets: {{ toJson .Values.image.pullSecrets }}
nodeSelector: {{ toJson .Values.nodeSelector }}
tolerations: {{ toJson .Values.tolerations }}
volumes:
  - { name: tmp, emptyDir: {} }
  {{- range $index, $secret := include "vouch.secretFiles" . | fromJsonArray }}
  - { name: secret-{{ $index }}, secret: { secretName: {{ $secret | quote }} } }
  {{- end }}
{{- end }}

{{- define "vouch.container" -}}
image: "{{ .Values.image.repository }}:{{ .Values.image.tag | default .Chart.AppVersion }}"
imagePullPolicy: {{ .Values.image.pullPolicy }}
securityContext:
  readOnlyRootFilesystem: true
  allowPrivilegeEscalation: false
  capabilities: { drop: [ALL] }
volumeMounts:
  - { name: tmp, mountPath: /tmp }
  {{- range $index, $secret := include "vouch.secretFiles" . | fromJsonArray }}
  - { name: secret-{{ $index }}, mountPath: /etc/vouch/{{ $secret }}, readOnly: true }
  {{- end }}
envFrom:
  - secretRef: { name: {{ .Values.existingSecret | quote }} }
env:
  - { name: VOUCH_PUBLIC_URL, value: {{ .Values.publicUrl | quote }} }
  - { name: QDRANT_URL, value: {{ .Values.qdrant.url | quote }} }
  - { name: VOUCH_NATS_REPLICAS, value: {{ .Values.nats.streamReplicas | quote }} }
  {{- with .Values.caSecret }}
  - { name: NODE_EXTRA_CA_CERTS, value: /etc/vouch/{{ . }}/ca.crt }
  {{- end }}
  {{- with .Values.nats.credentialsSecret }}
  - { name: VOUCH_NATS_CREDS_FILE, value: /etc/vouch/{{ . }}/nats.creds }
  {{- end }}
  {{- with .Values.nats.clientCertificateSecret }}
  - { name: VOUCH_NATS_CERT_FILE, value: /etc/vouch/{{ . }}/tls.crt }
  - { name: VOUCH_NATS_KEY_FILE, value: /etc/vouch/{{ . }}/tls.key }
  {{- end }}
  {{- with (.Values.webhooks).allowedHosts }}
  - { name: VOUCH_WEBHOOK_ALLOWED_HOSTS, value: {{ join "," . | quote }} }
  {{- end }}
  {{- range $name, $value := .Values.settings }}
  - { name: {{ $name | quote }}, value: {{ kindIs "string" $value | ternary $value (toJson $value) | quote }} }
  {{- end }}
{{- end }}
