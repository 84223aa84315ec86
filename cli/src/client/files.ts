import { readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';

const READABLE = /\.(txt|md|markdown|vtt|srt|sbv|json|jsonl|eml|mbox|html?|pdf|docx|csv|tsv|xlsx)$/i;
/** Hidden files, Word's lock files and installed packages. */
const UNWANTED = /^(\.|~\$|node_modules$)/;

export interface Found {
  files: string[];
  skipped: string[];
}

/** A file that is named is always taken. In a folder, only known formats are, and links are not followed. */
export function findFiles(paths: string[]): Found {
  const files = new Set<string>();
  const skipped: string[] = [];
  const walk = (folder: string) => {
    const entries = readdirSync(folder, { withFileTypes: true })
      .filter(({ name }) => !UNWANTED.test(name))
      .sort((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
    for (const entry of entries) {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) walk(path);
      else if (entry.isFile() && READABLE.test(entry.name)) files.add(path);
      else skipped.push(path);
    }
  };
  for (const path of paths) {
    if (statSync(path).isDirectory()) walk(path);
    else files.add(path);
  }
  return { files: [...files], skipped };
}
