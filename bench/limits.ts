// Targets of the command line that have no peer.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { figure } from '../native/wording';
import { largePoreTable, made, mosaic, sections } from './inputs';
import { described, medianOf, porelens, timed, WORK_DIR, type Run } from './measure';

export async function mosaicAgainstDecoding(): Promise<string[]> {
  const path = join(await mosaic(), '0.jpeg');
  const ours = await medianOf(5, () => porelens('analyse', path, '--um-per-px', '0.55', '--json'));
  const lines = [`13,600 × 13,300 with 20,000 defects: ${described(ours)}`];
  for (const [kind, step] of [
    ['in colour', ''],
    ['to one channel', '.extractChannel(1)'],
  ]) {
    const script = `require('sharp')(process.argv[1], { limitInputPixels: false })${step}.raw().toBuffer()`;
    const bare = await medianOf(5, () => timed(process.execPath, ['-e', script, path]));
    lines.push(
      `${figure(ours.seconds / bare.seconds)} times a process that only decodes it ${kind} (${described(bare)})`,
    );
  }
  return lines;
}

export async function startUp(): Promise<string[]> {
  const small = await sections('one-small', 1, 1, 'jpeg', {});
  const table = await largePoreTable();
  const project = join(WORK_DIR, 'pore-project');
  const importTable = (): Promise<Run> => {
    rmSync(project, { recursive: true, force: true });
    return porelens('pores', table, '--project', project);
  };
  return [
    `--help: ${described(await medianOf(5, () => porelens('--help')))}`,
    `One image of 2 MP: ${described(await medianOf(5, () => porelens('analyse', small, '--um-per-px', '1')))}`,
    `A table of 100,000 pores into a new project: ${described(await medianOf(3, importTable))}`,
  ];
}

export async function reportOnFiftyParts(): Promise<string[]> {
  const images = await sections('fifty-parts', 50, 50, 'jpeg', {
    width: 2592,
    height: 1944,
    umPerPx: 1.2,
    porosityPercent: 2,
  });
  const project = await made('report-project', (folder) =>
    porelens('analyse', images, '--um-per-px', '1.2', '--project', folder),
  );
  return [
    `A PDF on 50 parts of 5 MP: ${described(await medianOf(3, () => porelens('report', project, '--out', join(WORK_DIR, 'report.pdf'))))}`,
  ];
}
