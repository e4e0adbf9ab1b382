// Plain tables as XLSX, written as they are read. The libraries that write several sheets first build each as one
// string, which fails at about 400,000 defects.
import { createWriteStream } from 'node:fs';
import { Readable } from 'node:stream';
import { finished, pipeline } from 'node:stream/promises';
import { escape } from 'html-escaper';
import { ZipFile } from 'yazl';
import { writeWhole } from './stored-files';
import { inChunks, tidy, type Sheet, type Value } from './table-export';

const EXCEL_ROWS = 1_048_576;
const LONGEST_TEXT = 32_767;
const SCHEMAS = 'http://schemas.openxmlformats.org';
const SPREADSHEET = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const RELATION = `${SCHEMAS}/officeDocument/2006/relationships`;
const STYLES = `<styleSheet ${SPREADSHEET}><fonts count="2"><font><sz val="11"/><name val="Calibri"/></font><font><b/><sz val="11"/><name val="Calibri"/></font></fonts><fills count="2"><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills><borders count="1"><border/></borders><cellStyleXfs count="1"><xf/></cellStyleXfs><cellXfs count="2"><xf xfId="0"/><xf fontId="1" xfId="0" applyFont="1"/></cellXfs><cellStyles count="1"><cellStyle name="Normal" xfId="0" builtinId="0"/></cellStyles></styleSheet>`;
const BOLD = ' s="1"';

/** A table with more rows than a sheet holds goes on in further sheets, numbered from 2. */
export function writeWorkbook(path: string, tables: Sheet[], sheetRows = EXCEL_ROWS): Promise<void> {
  const zip = new ZipFile();
  const fill = async (): Promise<void> => {
    const names: string[] = [];
    for (const table of tables) {
      let part = 0;
      for await (const lines of sheetsOf(table, sheetRows)) {
        names.push(++part === 1 ? table.name : `${table.name} ${part}`);
        const xml = Readable.from(inChunks(lines), { objectMode: false });
        zip.addReadStream(xml, `xl/worksheets/sheet${names.length}.xml`, { compressionLevel: 1 });
        await finished(xml);
      }
    }
    for (const [name, xml] of Object.entries(packaging(names))) zip.addBuffer(Buffer.from(xml), name);
    zip.end();
  };
  const write = (unfinished: string): Promise<void> => {
    const archive = zip.outputStream as Readable;
    fill().catch((error: unknown) => archive.destroy(error as Error));
    return pipeline(archive, createWriteStream(unfinished));
  };
  return writeWhole(path, write, { sync: false });
}

/** The XML of each sheet. One must be read to its end before the next is asked for. */
async function* sheetsOf({ headers, rows }: Sheet, sheetRows: number): AsyncGenerator<AsyncGenerator<string>> {
  const source = Symbol.asyncIterator in rows ? rows[Symbol.asyncIterator]() : rows[Symbol.iterator]();
  const letters = headers.map((_, column) => columnLetters(column));
  const widths = headers.map(
    ({ length }, i) => `<col min="${i + 1}" max="${i + 1}" width="${Math.max(12, length + 2)}" customWidth="1"/>`,
  );
  let next = await source.next();
  async function* sheet(): AsyncGenerator<string> {
    yield `<worksheet ${SPREADSHEET}><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/></sheetView></sheetViews><cols>${widths.join('')}</cols><sheetData>`;
    yield rowXml(headers, '1', letters, BOLD);
    for (let number = 2; number <= sheetRows && !next.done; number++, next = await source.next())
      yield rowXml(next.value, String(number), letters, '');
    yield '</sheetData></worksheet>';
  }
  do yield sheet();
  while (!next.done);
}

function columnLetters(column: number): string {
  return (column >= 26 ? columnLetters(Math.floor(column / 26) - 1) : '') + String.fromCharCode(65 + (column % 26));
}

function rowXml(row: Value[], number: string, letters: string[], style: string): string {
  const cells = row.map(tidy).map((value, column) => {
    const start = `<c r="${letters[column]}${number}"`;
    if (typeof value === 'number') return `${start}><v>${value}</v></c>`;
    if (typeof value === 'boolean') return `${start} t="b"><v>${Number(value)}</v></c>`;
    return value ? `${start}${style} t="inlineStr"><is><t xml:space="preserve">${cellText(value)}</t></is></c>` : '';
  });
  return `<row r="${number}">${cells.join('')}</row>`;
}

/** XML has no way to hold control characters, and Excel would read `_x0041_` as the letter A. */
function cellText(text: string): string {
  return escape(text.slice(0, LONGEST_TEXT))
    .replace(/(?![\t\n\r])[\p{Cc}\ufffe\uffff]/gu, '')
    .replace(/_(?=x[\da-f]{4}_)/gi, '_x005F_');
}

function packaging(sheetNames: string[]): Record<string, string> {
  const parts = [...sheetNames.map((_, i) => ['worksheet', `worksheets/sheet${i + 1}.xml`]), ['styles', 'styles.xml']];
  const relations = (targets: string[][]): string =>
    `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${targets.map(([type, target], i) => `<Relationship Id="rId${i + 1}" Type="${RELATION}/${type}" Target="${target}"/>`).join('')}</Relationships>`;
  const types = [['sheet.main', 'workbook.xml'], ...parts].map(
    ([type, name]) =>
      `<Override PartName="/xl/${name}" ContentType="application/vnd.openxmlformats-officedocument.spreadsheetml.${type}+xml"/>`,
  );
  const sheets = sheetNames.map((name, i) => `<sheet name="${escape(name)}" sheetId="${i + 1}" r:id="rId${i + 1}"/>`);
  return {
    '[Content_Types].xml': `<Types xmlns="${SCHEMAS}/package/2006/content-types"><Default Extension="rels" ContentType="application/vnd.openxmlformats-package.relationships+xml"/><Default Extension="xml" ContentType="application/xml"/>${types.join('')}</Types>`,
    '_rels/.rels': relations([['officeDocument', 'xl/workbook.xml']]),
    'xl/_rels/workbook.xml.rels': relations(parts),
    'xl/workbook.xml': `<workbook ${SPREADSHEET} xmlns:r="${RELATION}"><bookViews><workbookView/></bookViews><sheets>${sheets.join('')}</sheets></workbook>`,
    'xl/styles.xml': STYLES,
  };
}
