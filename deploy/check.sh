#!/usr/bin/env bash
# Validates the chart against a real Kubernetes API server on loopback, the Compose file, the alerts and the dashboard's
# queries. `helm lint` is no substitute: it passes manifests that the server refuses. It needs a build,
# micromamba and openssl.
set -euo pipefail
cd "$(dirname "$0")/.."

tools="${XDG_CACHE_HOME:-$HOME/.cache}/vouch/deploy-tools"
[ -x "$tools/bin/kube-apiserver" ] || micromamba create --yes --quiet --prefix "$tools" --channel conda-forge \
  kubernetes-server kubernetes-client kubernetes-helm etcd docker-compose
export PATH="$tools/bin:$PATH"

work=$(mktemp -d)
servers=()
trap 'kill -9 "${servers[@]}" 2>/dev/null; wait 2>/dev/null; rm -rf "$work"' EXIT
free_port() { node -e "const s = net.createServer().listen(0, '127.0.0.1', () => { console.log(String(s.address().port)); s.close(); })"; }

etcd_url="http://127.0.0.1:$(free_port)"
api_port=$(free_port)
token=$(openssl rand -hex 16)
echo "$token,admin,admin,system:masters" >"$work/tokens"
openssl genrsa -out "$work/accounts.key" 2048 2>/dev/null
etcd --data-dir "$work/etcd" --listen-client-urls "$etcd_url" --advertise-client-urls "$etcd_url" \
  --listen-peer-urls "http://127.0.0.1:$(free_port)" >"$work/log" 2>&1 &
servers+=($!)
kube-apiserver --etcd-servers "$etcd_url" --bind-address 127.0.0.1 --advertise-address 127.0.0.1 \
  --endpoint-reconciler-type none --secure-port "$api_port" --cert-dir "$work" --token-auth-file "$work/tokens" \
  --service-account-issuer https://localhost --service-account-key-file "$work/accounts.key" \
  --service-account-signing-key-file "$work/accounts.key" >>"$work/log" 2>&1 &
servers+=($!)

kube() {
  kubectl --kubeconfig /dev/null --cache-dir "$work/cache" --server "https://127.0.0.1:$api_port" --token "$token" \
    --certificate-authority "$work/apiserver.crt" --namespace vouch "$@"
}
for _ in $(seq 120); do kube get --raw /readyz >/dev/null 2>&1 && break; sleep 0.5; done
kube create namespace vouch || { tail "$work/log"; exit 1; }
kube label namespace vouch pod-security.kubernetes.io/warn=restricted

# A stand-in for the Prometheus Operator's definition, which checks only a PodMonitor's metadata.
kube create --filename - >/dev/null <<'YAML'
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata: { name: podmonitors.monitoring.coreos.com }
spec:
  group: monitoring.coreos.com
  scope: Namespaced
  names: { kind: PodMonitor, plural: podmonitors }
  versions:
    - name: v1
      served: true
      storage: true
      schema: { openAPIV3Schema: { type: object, x-kubernetes-preserve-unknown-fields: true } }
YAML
kube wait --for condition=established crd/podmonitors.monitoring.coreos.com >/dev/null

render() { helm template vouch deploy/helm/vouch "$@"; }
validate() { kube apply --dry-run=server --validate=strict --warnings-as-errors --filename - >/dev/null; }
required=(--set image.repository=vouch,existingSecret=vouch,publicUrl=http://vouch.test,qdrant.url=http://qdrant:6333)
render "${required[@]}" | validate
render --values deploy/helm/example-values.yaml | validate

if render "${required[@]}" --set services.audit.resources.limitz.cpu=1 | validate 2>/dev/null; then
  echo 'The API server accepted a misspelt field.' >&2 && exit 1
fi
if render "${required[@]}" --set ingres.enabled=true >/dev/null 2>&1; then
  echo 'The values schema accepted a misspelt value.' >&2 && exit 1
fi

example=$(render --values deploy/helm/example-values.yaml)
if [[ $example != *'VOUCH_WEBHOOK_ALLOWED_HOSTS, value: "chat.tools.svc,10.1.0.0/16"'* ]] ||
  [ "$(grep -c '"cidr":"0.0.0.0/0"' <<<"$example")" != 1 ]; then
  echo "The chart loses the webhooks' hosts, or does not open their egress for exactly one service." >&2 && exit 1
fi

notes=$(KUBECONFIG=/dev/null helm install vouch deploy/helm/vouch --dry-run=client "${required[@]}")
if [[ $notes != *'up to 60 Postgres connections at its smallest size and 260 at its largest'* ]]; then
  echo 'The chart opens another number of connections than the docs say.' >&2 && exit 1
fi

printf '%s=value\n' POSTGRES_PASSWORD NATS_PASSWORD NATS_AGENT_PASSWORD QDRANT_API_KEY VOUCH_SECRET \
  VOUCH_OWNER_EMAIL VOUCH_OWNER_PASSWORD >"$work/env"
docker-compose --env-file "$work/env" config --quiet

# conda-forge has no promtool, so it is fetched as `vouch up` fetches its servers.
promtool=$(node --input-type=module -e 'import { obtain, userCache } from "./dist/cli/src/programs/obtain.js";
  const packages = { apt: "prometheus", brew: "prometheus" };
  const wanted = { name: "promtool", title: "promtool", accepts: () => true, packages, cache: userCache() };
  console.log((await obtain(wanted)).path)')
# It reads queries only as rules.
node -p 'const { panels } = require("./deploy/monitoring/grafana-dashboard.json");
  const rules = panels.flatMap(({ id, targets }) => targets.map(({ expr }) => ({ record: "panel_" + id, expr })));
  JSON.stringify({ groups: [{ name: "panels", rules }] })' >"$work/panels.yaml"
"$promtool" check rules deploy/monitoring/alerts.yaml "$work/panels.yaml" >/dev/null
"$promtool" test rules deploy/monitoring/alerts.test.yaml
echo 'The chart, the Compose file and the monitoring rules are valid.'
