export const remember = async (client, content, fields = {}) =>
  (await client.ok.post('/memories', { content, ...fields })).memory;

export const propose = async (key, content, fields = {}) =>
  (await key.ok.post('/memory-candidates', { content, ...fields })).candidate;

export const approve = (person, { id }, fields = {}) =>
  person.ok.post(`/memory-candidates/${id}/approve`, fields);

export const found = async (client, request) =>
  (await client.ok.post('/search', { rerank: false, ...request })).items.map(({ memory }) => memory);

export const ids = (items) => items.map(({ id }) => id);

export const contents = (items) => items.map(({ content }) => content);

export const refusal = ({ status, body }) => `${status} ${body.code}`;

export const session = (session_id, lines, fields = {}) => ({
  session_id,
  messages: lines.map((content) => ({ role: 'user', name: 'Priya', content })),
  ...fields,
});
