import { basename, resolve } from 'node:path';
import { defaultRule } from '../../../native/volume/pores';
import type { Project } from '../../store/project';
import type { ScanRow } from '../../store/tables';
import type { ScanRequest } from '../../workers/scans';
import type { Core } from '../core';

/** Reads a table or a stack and, only once that has worked, adds it. The same scan, read the same way, is added once. */
export async function importScan(
  core: Core,
  project: Project,
  request: Omit<ScanRequest, 'projectDir'>,
): Promise<{ scan: ScanRow; isNew: boolean }> {
  const name = basename(resolve(request.path));
  const { summary, stored } = await core.jobs.start(`Reading ${name}`, (job) =>
    job.run('readScan', { ...request, path: resolve(request.path), projectDir: project.dir }),
  );
  if (!stored) throw new Error('The scan was not stored.');
  const earlier = project.all('scans').find(({ sha256, file }) => sha256 === stored.sha256 && file === stored.file);
  if (earlier && !earlier.removed) return { scan: earlier, isNew: false };
  const scan = project.change('scan.import', `Imported the scan ${name}`, (writer) =>
    earlier
      ? writer.update('scans', earlier.id, { removed: false })
      : writer.add('scans', {
          name,
          ...stored,
          summary,
          rule: defaultRule(summary.surfaceMethod),
          modelId: null,
          predicted: null,
          partId: null,
          removed: false,
        }),
  );
  return { scan, isNew: true };
}
