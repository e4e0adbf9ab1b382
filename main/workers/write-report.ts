import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { defectSheet, micrographSheet } from '../formats/defect-table';
import { compose } from '../formats/report/compose';
import type { ReportContent, ReportStatus } from '../formats/report/content';
import { toHtml } from '../formats/report/html';
import { reportSheets } from '../formats/report/sheets';
import { writeWhole } from '../formats/stored-files';
import { writeWorkbook } from '../formats/workbook';
import { withResults } from './exports';

export async function writeReport({
  projectDir,
  content,
  status,
  path,
}: {
  projectDir: string;
  content: ReportContent;
  status: ReportStatus;
  path: string;
}): Promise<void> {
  const format = extname(path).toLowerCase();
  if (format === '.xlsx') {
    const micrographs = withResults(
      projectDir,
      content.parts.flatMap(({ sections }) => sections),
    );
    return writeWorkbook(path, [
      ...reportSheets(content, status),
      await micrographSheet(micrographs),
      defectSheet(micrographs),
    ]);
  }
  const document = compose(content, status);
  const bytes = format === '.pdf' ? await (await import('../formats/report/pdf')).toPdf(document) : toHtml(document);
  return writeWhole(path, (unfinished) => writeFile(unfinished, bytes));
}
