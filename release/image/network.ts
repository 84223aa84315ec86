import { execFileSync } from 'node:child_process';

/** Network namespaces on one bridge, with no way out. The servers and the caller share the first. */
export class Network {
  readonly hub = '10.77.0.1';
  private readonly hosts: string[] = [];

  /** Call it in a network and mount namespace made for it. */
  constructor() {
    shell(`mount -t tmpfs none /run
      ip link set lo up
      ip link add hub up type bridge
      ip address add ${this.hub}/24 dev hub`);
  }

  add(host: string): void {
    this.hosts.push(host);
    shell(`ip netns add ${host}
      ip link add ${host} master hub up type veth peer name eth0 netns ${host}
      ip -n ${host} address add ${this.addressOf(host)}/24 dev eth0
      ip -n ${host} link set eth0 up
      ip -n ${host} link set lo up`);
  }

  addressOf(host: string): string {
    return `10.77.0.${this.hosts.indexOf(host) + 2}`;
  }
}

const shell = (script: string) => execFileSync('sh', ['-ec', script]);
