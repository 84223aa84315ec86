/** The choices for a key's highest sensitivity. */
export const READS = {
  '': 'As its person',
  sensitive: 'Not internal',
  open: 'Open only',
};
