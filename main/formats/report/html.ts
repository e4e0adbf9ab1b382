import { escape } from 'html-escaper';
import { dataUrl, type Block, type Cell, type ReportDocument } from './blocks';

const STYLE = `body { font: 14px/1.45 system-ui, sans-serif; color: #222; max-width: 860px; margin: 2em auto; padding: 0 1em; overflow-wrap: anywhere }
header { display: flex; justify-content: space-between; align-items: center; gap: 1em; color: #555 } header img { max-height: 48px }
h2 { border-top: 1px solid #bbb; padding-top: 1em; margin-top: 1.6em }
table { border-collapse: collapse; width: 100%; margin: 0.8em 0 } th, td { text-align: left; vertical-align: top; padding: 3px 10px 3px 0 }
thead th { border-bottom: 1px solid #444 } thead + tbody td { border-bottom: 1px solid #ddd } tbody th { width: 11em; font-weight: 400; color: #555 }
.figures { display: grid; gap: 12px; margin: 0.8em 0 } figure { margin: 0 } figure > img, figure > svg { width: 100%; max-height: 340px; object-fit: contain; object-position: left }
figcaption, small { font-size: 12px; color: #555 }`;

const cell = (value: Cell): string =>
  typeof value === 'string' ? escape(value) : `<b style="color:${escape(value.colour)}">${escape(value.text)}</b>`;
const each = <Item>(items: Item[], show: (item: Item) => string): string => items.map(show).join('');

function blockHtml(block: Block): string {
  switch (block.kind) {
    case 'heading':
      return `<h${block.level}>${escape(block.text)}</h${block.level}>`;
    case 'text':
      return `<p>${block.isSmall ? `<small>${escape(block.text)}</small>` : escape(block.text)}</p>`;
    case 'banner':
      return `<p>${cell(block)}</p>`;
    case 'facts':
      return `<table>${each(block.facts, ([label, value]) => `<tr><th>${escape(label)}</th><td>${cell(value)}</td></tr>`)}</table>`;
    case 'table':
      return `<table><thead><tr>${each(block.head, (title) => `<th>${escape(title)}</th>`)}</tr></thead><tbody>${each(block.rows, (row) => `<tr>${each(row, (value) => `<td>${cell(value)}</td>`)}</tr>`)}</tbody></table>`;
    case 'together':
      return each(block.blocks, blockHtml);
    case 'legend':
      return `<p>${each(block.entries, ({ text, colour }) => `${cell({ text: '■', colour })} ${escape(text)} &ensp;`)}</p>`;
    case 'figures':
      return `<div class="figures" style="grid-template-columns:repeat(${block.across},1fr)">${each(
        block.figures,
        ({ picture, caption }) =>
          `<figure>${typeof picture === 'string' ? picture : `<img alt="" src="${dataUrl(picture, 'jpeg')}">`}<figcaption>${escape(caption)}</figcaption></figure>`,
      )}</div>`;
  }
}

/** One file that loads and runs nothing. */
export function toHtml({ identity, lab, blocks }: ReportDocument): string {
  return [
    `<!doctype html><html lang="en"><meta charset="utf-8"><meta name="viewport" content="width=device-width">`,
    `<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">`,
    `<title>${escape(identity)}</title><style>${STYLE}</style>`,
    `<header>${lab.logo ? `<img alt="" src="${dataUrl(lab.logo, 'png')}">` : ''}<b>${escape(lab.name)}</b><span>${escape(identity)}</span></header>`,
    ...blocks.map(blockHtml),
    '</html>',
  ].join('\n');
}
