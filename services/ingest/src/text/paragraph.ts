import type { Line } from './lines.js';

const LONGEST_WRAPPED = 8000;

/** Gathers lines into one verbatim stretch of text. */
export class Paragraph {
  private text = '';

  /** Whether `line` starts another paragraph. An endless one is cut too, so that reading can stop at the limit. */
  endsBefore(line: Line): boolean {
    return line.afterBlank || this.text.length > LONGEST_WRAPPED;
  }

  add({ text, gap }: Pick<Line, 'text' | 'gap'>): void {
    this.text += this.text ? gap + text : text;
  }

  take(): string {
    const { text } = this;
    this.text = '';
    return text;
  }
}

export const endsSentence = (text: string): boolean => /[.!?…。！？]["'”’)]?$/.test(text.slice(-2));
