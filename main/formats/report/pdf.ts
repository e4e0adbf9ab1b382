import pdfmake from 'pdfmake';
import type { Content, ContentText, CustomTableLayout } from 'pdfmake/interfaces';
import { slices } from '../../../native/parallel';
import { dataUrl, type Block, type Cell, type Figure, type ReportDocument } from './blocks';
import { MAIN_FONT, Typesetter } from './fonts';

const MARGIN = 42;
const TEXT_WIDTH = 595 - 2 * MARGIN;
const GAP = 10;
const GREY = '#555555';
const RULED: CustomTableLayout = {
  hLineWidth: (line) => (line === 0 ? 0 : 0.5),
  hLineColor: (line) => (line === 1 ? '#444444' : '#dddddd'),
  vLineWidth: () => 0,
  paddingLeft: () => 0,
  paddingRight: () => 8,
};

function blockContent(block: Block, type: Typesetter): Content {
  const text = (value: Cell): ContentText =>
    typeof value === 'string'
      ? { text: type.runs(value) }
      : { text: type.runs(value.text), color: value.colour, bold: true };
  switch (block.kind) {
    case 'heading':
      return {
        ...text(block.text),
        bold: true,
        fontSize: [18, 14, 11][block.level - 1],
        margin: [0, block.level === 1 || block.onNewPage ? 0 : 12, 0, 5],
        pageBreak: block.onNewPage ? 'before' : undefined,
      };
    case 'text':
      return { ...text(block.text), marginBottom: 6, ...(block.isSmall && { fontSize: 7.5, color: GREY }) };
    case 'banner':
      return { ...text(block), marginBottom: 4 };
    case 'facts':
      return {
        layout: 'noBorders',
        marginBottom: 6,
        table: {
          widths: [90, TEXT_WIDTH - 98],
          body: block.facts.map(([label, value]) => [{ ...text(label), color: GREY }, text(value)]),
        },
      };
    case 'table': {
      // Shares of the page by the longest cell, capped, so that one long name wraps and pushes nothing off the page.
      const lengths = block.head.map((title, column) =>
        Math.min(
          44,
          3 +
            Math.max(
              title.length,
              ...block.rows.map((row) => (typeof row[column] === 'string' ? row[column] : row[column].text).length),
            ),
        ),
      );
      const widths = lengths.map((length) => (TEXT_WIDTH * length) / lengths.reduce((a, b) => a + b) - 8);
      return {
        layout: RULED,
        marginBottom: 9,
        fontSize: 8,
        table: {
          headerRows: 1,
          keepWithHeaderRows: 1,
          dontBreakRows: true,
          widths,
          body: [
            block.head.map((title) => ({ ...text(title), bold: true })),
            ...block.rows.map((row) => row.map(text)),
          ],
        },
      };
    }
    case 'together':
      return { stack: block.blocks.map((inner) => blockContent(inner, type)), unbreakable: true };
    case 'legend':
      return {
        text: block.entries.flatMap(({ text: words, colour }) => [
          { text: '■\u00a0', color: colour },
          ...type.runs(`${words}    `),
        ]),
        fontSize: 8,
        marginBottom: 6,
      };
    case 'figures': {
      const width = (TEXT_WIDTH + GAP) / block.across - GAP;
      const column = ({ picture, caption }: Figure): Content =>
        ({
          width,
          stack: [
            typeof picture === 'string'
              ? { svg: picture, width, font: MAIN_FONT }
              : { image: dataUrl(picture, 'jpeg'), fit: [width, Math.min(width, 165)] },
            { ...text(caption), fontSize: 7, color: GREY, marginTop: 2 },
          ],
        }) as Content;
      return slices(block.figures.length, block.across).map(({ from, to }) => ({
        columns: block.figures.slice(from, to).map(column),
        columnGap: GAP,
        marginBottom: 6,
        unbreakable: true,
      }));
    }
  }
}

export function toPdf({ identity, lab, at, blocks }: ReportDocument): Promise<Buffer> {
  const type = new Typesetter();
  const letterhead: Content = {
    columns: [
      { text: type.runs(lab.name), bold: true, fontSize: 12, color: GREY },
      ...(lab.logo
        ? [{ image: dataUrl(lab.logo, 'png'), fit: [130, 40] as [number, number], alignment: 'right' as const }]
        : []),
    ],
    marginBottom: 10,
  };
  const content = [letterhead, ...blocks.map((block) => blockContent(block, type))];
  type.runs(identity);
  pdfmake.setFonts(type.fonts);
  pdfmake.setUrlAccessPolicy(() => false);
  pdfmake.setLocalAccessPolicy((path) =>
    Object.values(type.fonts).some(({ normal, bold }) => path === normal || path === bold),
  );
  return pdfmake
    .createPdf({
      pageSize: 'A4',
      pageMargins: [MARGIN, MARGIN, MARGIN, 48],
      info: { title: identity, creator: 'PoreLens', creationDate: new Date(at) },
      defaultStyle: { font: MAIN_FONT, fontSize: 9, lineHeight: 1.1 },
      footer: (page, pages) => ({
        columns: [{ text: type.runs(identity) }, { text: `Page ${page} of ${pages}`, alignment: 'right', width: 80 }],
        fontSize: 7.5,
        color: GREY,
        margin: [MARGIN, 14, MARGIN, 0],
      }),
      content,
    })
    .getBuffer();
}
