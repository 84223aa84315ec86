import type { Env } from './settings.js';

const LOOPBACK = /^(?:\w+:\/\/)?(?:[^/]*@)?(?:localhost|127(?:\.\d+){3}|\[::1\])(?:[:/]|$)/;

/** Options for undici's `EnvHttpProxyAgent`. What is meant for this machine must not go to a proxy on another. */
export function proxiesFor(baseUrl: string, env: Env) {
  const usable = (proxy = '') => (LOOPBACK.test(baseUrl) && !LOOPBACK.test(proxy) ? '' : proxy);
  return {
    httpProxy: usable(env.http_proxy ?? env.HTTP_PROXY),
    httpsProxy: usable(env.https_proxy ?? env.HTTPS_PROXY),
    noProxy: env.no_proxy ?? env.NO_PROXY ?? '',
  };
}
