// Receives Vouch's webhooks on this machine, checks each signature, and prints what happened and where to look.
import { createServer } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';

const { WEBHOOK_SECRET, PORT = '7800' } = process.env;
if (!WEBHOOK_SECRET) throw new Error('Set WEBHOOK_SECRET to the secret that Vouch showed.');
const webhook = new Webhook(WEBHOOK_SECRET);

createServer((request, response) => {
  buffer(request)
    .then((body) => {
      const headers = request.headers as Record<string, string>;
      const { type, data } = webhook.verify(body, headers) as { type: string; data: { url: string } };
      console.log(type, data.url);
      response.writeHead(204).end();
    })
    .catch(() => response.writeHead(400).end());
}).listen(Number(PORT), '127.0.0.1');
