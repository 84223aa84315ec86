/** The fields whose label is not simply their name in words. */
const LABELS: Record<string, string> = {
  content: 'The text',
  content_base64: 'The file',
  due_at: 'The due date',
  expires_at: 'The expiry date',
  occurred_at: 'The date',
  max_sensitivity: 'The highest sensitivity',
  query: 'The search',
  subject: 'The end user',
  supersedes: 'The memories to supersede',
  url: 'The address',
};

const FIELD = /(?<=^|; )([a-z][a-z\d_]*)((?:\.\w+)*): (?=(is |must |has |may |leads )?)/g;

/** The API names a field as a program sends it, such as `tags.3: must not be empty`. */
export const plainError = (message: string) =>
  message.replace(FIELD, (_, field: string, within: string, verb: string | undefined, at: number) => {
    const words = field.replace(/_id$/, '').replaceAll('_', ' ');
    const label = /^\.\d/.test(within)
      ? `One of the ${words}`
      : (LABELS[field] ?? words.replace(/^./, (first) => first.toUpperCase()));
    return `${at === 0 ? label : label.toLowerCase()}${verb ? ' ' : ': '}`;
  });
