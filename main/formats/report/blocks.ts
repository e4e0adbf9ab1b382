// A report as a list of blocks, which the PDF and the HTML file both lay out. All text in them is plain text.
export type Cell = string | { text: string; colour: string };

/** A JPEG, or an SVG that holds nobody's names. */
export interface Figure {
  picture: Uint8Array | string;
  caption: string;
}

export type Block =
  | { kind: 'heading'; text: string; level: 1 | 2 | 3; onNewPage?: boolean }
  | { kind: 'text'; text: string; isSmall?: boolean }
  | { kind: 'banner'; text: string; colour: string }
  | { kind: 'facts'; facts: [label: string, value: Cell][] }
  | { kind: 'table'; head: string[]; rows: Cell[][] }
  | { kind: 'together'; blocks: Block[] }
  | { kind: 'legend'; entries: { text: string; colour: string }[] }
  | { kind: 'figures'; figures: Figure[]; across: number };

export interface ReportDocument {
  /** Printed on every page. */
  identity: string;
  lab: { name: string; logo: Uint8Array | null };
  at: string;
  blocks: Block[];
}

export function dataUrl(bytes: Uint8Array, type: 'jpeg' | 'png'): string {
  return `data:image/${type};base64,${Buffer.from(bytes).toString('base64')}`;
}
