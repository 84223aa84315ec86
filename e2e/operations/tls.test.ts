import { execFileSync } from 'node:child_process';
import { chownSync, copyFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { connect } from '@nats-io/transport-node';
import { afterAll, beforeAll, expect, it, onTestFinished } from 'vitest';
import { Settings } from '#platform';
import { TetheredProcess } from '../../cli/src/processes/tethered.js';
import { obtainNats } from '../../cli/src/servers/nats.js';
import { connectionOptions } from '../../libs/bus/src/connection.js';
import {
  eventually,
  freePort,
  OWNER,
  query,
  runVouch,
  signIn,
  startServers,
  testEnv,
  VouchProcess,
} from '../../testing/e2e/index.js';

let servers, env;
let natsLog = '';
const natsServers = [];
const file = (name) => join(servers.dataDir, name);

/** With no `subjectAltName`, it makes an authority. */
function certify(name, subjectAltName?) {
  const key = `-newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -keyout ${name}.key`;
  const signed = `-CA ca.crt -CAkey ca.key -addext basicConstraints=CA:FALSE -addext subjectAltName=${subjectAltName}`;
  const command = `req -x509 ${key} -out ${name}.crt -subj /CN=${name}${subjectAltName ? ` ${signed}` : ''}`;
  execFileSync('openssl', command.split(' '), { cwd: servers.dataDir, stdio: 'pipe' });
}

async function requireTlsOfPostgres() {
  const data = file('postgres/data');
  const { uid, gid } = statSync(data);
  for (const kind of ['crt', 'key']) {
    copyFileSync(file(`by-name.${kind}`), join(data, `server.${kind}`));
    chownSync(join(data, `server.${kind}`), uid, gid);
  }
  writeFileSync(join(data, 'pg_hba.conf'), 'hostssl all all all scram-sha-256\n');
  await query(servers.postgres.url, 'alter system set ssl = on');
  await query(servers.postgres.url, 'select pg_reload_conf()');
  await eventually(() => expect(query(servers.postgres.url, 'select')).rejects.toThrow('no encryption'));
}

/** Gives the port of a server that wants TLS, a client certificate and a password. */
async function startNats(certificate) {
  const [{ path, env }, port] = await Promise.all([obtainNats(), freePort()]);
  const options = `-a 127.0.0.1 -p ${port} -js -sd nats-${port} --user vouch --pass p@ss
    --tlsverify --tlscacert ca.crt --tlscert ${certificate}.crt --tlskey ${certificate}.key`;
  const server = new TetheredProcess(path, options.split(/\s+/), { cwd: servers.dataDir, env });
  natsServers.push(server);
  const from = natsLog.length;
  server.child.stderr.on('data', (text) => (natsLog += text));
  await eventually(() => natsLog.includes('Server is ready', from));
  return port;
}

beforeAll(async () => {
  servers = await startServers();
  certify('ca');
  certify('other-ca');
  certify('by-name', 'DNS:localhost');
  certify('by-address', 'IP:127.0.0.1');
  certify('client', 'DNS:vouch');
  await requireTlsOfPostgres();
  // What the chart sets for `caSecret` and `nats.clientCertificateSecret`.
  env = testEnv(servers.env, {
    DATABASE_URL: `${servers.postgres.url.replace('127.0.0.1', 'localhost')}?sslmode=verify-full`,
    NATS_URL: `tls://vouch:p%40ss@localhost:${await startNats('by-name')}`,
    NODE_EXTRA_CA_CERTS: file('ca.crt'),
    VOUCH_NATS_CERT_FILE: file('client.crt'),
    VOUCH_NATS_KEY_FILE: file('client.key'),
  });
});

afterAll(async () => {
  await Promise.all(natsServers.map((server) => server.stop()));
  await servers?.dispose();
});

async function serve(name, changes = {}) {
  const ports = { VOUCH_HTTP_PORT: String(await freePort()), VOUCH_GRPC_PORT: String(await freePort()) };
  const service = new VouchProcess(['serve', name], { ...env, ...ports, ...changes }, (log) => {
    expect(log).not.toContain('Waiting for a server');
    return log.includes('"Ready"');
  });
  onTestFinished(() => service.kill());
  await service.start();
  return service;
}

async function reachNats(changes, timeout = 20_000) {
  const settings = new Settings({ ...env, VOUCH_NATS_CA_FILE: file('ca.crt'), ...changes });
  await (await connect({ ...connectionOptions('audit', settings), timeout })).close();
}

it('signs a person in through servers that take nothing but TLS', async () => {
  const [gateway] = await Promise.all([serve('gateway'), serve('governance')]);
  expect((await signIn(gateway.url, 'default', OWNER.email)).person.role).toBe('owner');
});

it('refuses a Postgres whose certificate is for another host', async () => {
  const DATABASE_URL = env.DATABASE_URL.replace('localhost', '127.0.0.1');
  const { code, stderr } = await runVouch(['serve', 'audit'], { ...env, DATABASE_URL });
  expect([code, stderr]).toEqual([1, expect.stringMatching(/DATABASE_URL: .*does not match certificate/)]);
});

it('reaches NATS only with the right authority, a client certificate and TLS on offer', async () => {
  await reachNats({});
  await expect(reachNats({ VOUCH_NATS_CA_FILE: file('other-ca.crt') })).rejects.toThrow(/certificate/);
  await expect(reachNats({ VOUCH_NATS_CERT_FILE: '', VOUCH_NATS_KEY_FILE: '' }, 500)).rejects.toThrow();
  await eventually(() => natsLog.includes("client didn't provide a certificate"));
  await expect(reachNats({ NATS_URL: servers.nats.url })).rejects.toThrow(/tls/i);
});

it('holds a NATS server that is given by its address to that address', async () => {
  await serve('guardrails', { NATS_URL: `tls://vouch:p%40ss@127.0.0.1:${await startNats('by-address')}` });
  const NATS_URL = env.NATS_URL.replace('localhost', '127.0.0.1');
  await expect(reachNats({ NATS_URL })).rejects.toThrow(/does not match certificate/);
});
