import { encodeVector } from '#contracts';
import { serveJson } from '../../support/index.js';
import type { Corpus } from '../floor.js';

/** The corpus's model behind an OpenAI-compatible route on loopback, for a peer in another process. */
export const serveEmbeddings = ({ vectors, embed }: Corpus) =>
  serveJson(async (body) => {
    const { input, encoding_format } = body as { input: string | string[]; encoding_format?: string };
    const data = [];
    for (const [index, text] of [input].flat().entries()) {
      const vector = vectors.get(text) ?? (await embed(text));
      data.push({ index, embedding: encoding_format === 'base64' ? encodeVector(vector) : [...vector] });
    }
    return { data };
  });
