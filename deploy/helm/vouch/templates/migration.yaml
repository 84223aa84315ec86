# Services also migrate as they start. The job makes a failed migration stop the upgrade before any pod is replaced.
apiVersion: batch/v1
kind: Job
metadata:
  {{- include "vouch.metadata" (dict "root" . "name" "migrate") | nindent 2 }}
  annotations:
    helm.sh/hook: pre-install,pre-upgrade
    helm.sh/hook-delete-policy: before-hook-creation,hook-succeeded
spec:
  backoffLimit: 3
  template:
    spec:
      restartPolicy: Never
      {{- include "vouch.pod" . | nindent 6 }}
      containers:
        - name: migrate
          args: [migrate]
          {{- include "vouch.container" . | nindent 10 }}
          resources: {{ toJson .Values.services.governance.resources }}
