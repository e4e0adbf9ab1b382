#!/usr/bin/env node
// Only the parser loads at the start, so that help and usage errors come at once.
import { Command, CommanderError, Option } from 'commander';
import { version } from '../../../package.json';
import { messageOf } from '../../../native/input-error';
import { endingIn, foldCount, positiveNumber, wholeNumber } from './arguments';
import { runAction } from './run';

const EXIT_INPUT_FAILED = 1;
const EXIT_WRONG_USAGE = 2;

const program = new Command('porelens')
  .description('Finds, measures and classifies the defects in additively manufactured metal.')
  .version(version)
  .exitOverride()
  .enablePositionalOptions()
  .showHelpAfterError('(add --help for usage)');

program
  .argument('[project]', 'a project folder to open in the app')
  .option('--browser', 'serve the app to a browser instead of opening a window')
  .option('--port <number>', 'the port for --browser', wholeNumber, 0)
  .option('--no-open', 'print the address without starting a browser')
  .action(async (project: string | undefined, options: Parameters<typeof import('./open-app').openApp>[2]) =>
    (await import('./open-app')).openApp(program, project, options),
  );

const subcommand = (usage: string, description: string): Command =>
  program.command(usage).description(description).option('--json', 'print one JSON value');
const scaleOption = (): Option =>
  new Option('--um-per-px <number>', 'the pixel size, in place of any that the files state').argParser(positiveNumber);

subcommand('analyse <paths...>', 'Measure the porosity of micrographs, and classify their defects')
  .addOption(scaleOption())
  .addOption(new Option('--preset <name>', 'a built-in recipe').choices(['default', 'paper']))
  .option('--model <file>', 'classify with this model')
  .option('--project <dir>', 'store the results, creating the project if need be')
  .option('--out <dir>', 'write tables and overlays')
  .action(runAction(async () => (await import('./micrographs')).analyse));

subcommand('train <source>', 'Train a model on a project’s labels, class folders of crops, or a feature table')
  .option('--out <file>', 'write the model')
  .addOption(
    new Option('--inputs <kind>', 'what the model is given')
      .choices(['shape', 'five-features', 'pixels-pca'])
      .default('shape'),
  )
  .addOption(
    new Option('--learner <name>', 'by default the paper’s forest for its inputs, else the committee').choices([
      'committee',
      'forest',
      'bagged-trees',
      'knn',
      'network',
    ]),
  )
  .option('--iterations <number>', 'of the network', wholeNumber)
  .addOption(
    new Option('--balance <method>', 'even out the classes in what is learned from').choices([
      'undersampling',
      'smote',
    ]),
  )
  .addOption(scaleOption())
  .option('--folds <number>', 'of cross-validation; 0 skips it', foldCount, 5)
  .option('--test <source>', 'also score the model on this')
  .option('--seed <number>', 'of every random choice', wholeNumber, 1)
  .action(runAction(async () => (await import('./models')).train));

subcommand('classify <source>', 'Classify crops of defects, or the rows of a feature table')
  .option('--model <file>', 'classify with this model instead of the starter')
  .addOption(scaleOption())
  .action(runAction(async () => (await import('./models')).classify));

subcommand('pores <path>', 'List and type the pores of a CT pore table, a folder of slices or a multi-page TIFF')
  .addOption(new Option('--unit <unit>', 'of a table that states none').choices(['mm', 'um']))
  .option('--voxel-um <number>', 'the voxel size', positiveNumber)
  .option('--project <dir>', 'store the scan, creating the project if need be')
  .action(runAction(async () => (await import('./scans')).pores));

const layerOption = (): Option =>
  new Option('--layer-um <number>', 'the layer thickness').argParser(positiveNumber).makeOptionMandatory();
const sensorActions = (): Promise<typeof import('./sensors')> => import('./sensors');

subcommand('voxelise <folder>', 'Gather a build’s layer files into voxels, all as one part')
  .addOption(layerOption())
  .requiredOption('--voxel-mm <number>', 'the side of a voxel', positiveNumber)
  .option('--pores <table>', 'pores in build coordinates')
  .addOption(new Option('--unit <unit>', 'of a pore table that states none').choices(['mm', 'um']))
  .addOption(
    new Option('--approach <name>', 'defect-centric needs --pores')
      .choices(['uniform', 'defect-centric'])
      .default('uniform'),
  )
  .requiredOption('--out <file>', 'a .csv, .parquet or .vtk file', endingIn('csv', 'parquet', 'vtk'))
  .hook('preAction', (self) => {
    if (self.opts().approach === 'defect-centric' && !self.opts().pores)
      self.error('error: --approach defect-centric needs --pores');
  })
  .action(runAction(async () => (await sensorActions()).voxelise));

subcommand('study <project>', 'Run the voxel study, or go on with it, and fit a first screening model')
  .option('--voxel-mm <numbers...>', 'by default 0.5, 1 and 2', (text: string, sizes?: number[]) => [
    ...(sizes ?? []),
    positiveNumber(text),
  ])
  .addOption(new Option('--learner <names...>', 'of the paper’s grid').choices(['knn', 'bagged-trees', 'network']))
  .option('--default-only', 'leave out the paper’s grid')
  .action(runAction(async () => (await sensorActions()).study));

const screeningCommand = (usage: string, description: string): Command =>
  subcommand(usage, description)
    .requiredOption('--project <dir>', 'the project with the screening model')
    .addOption(layerOption())
    .option('--model <number>', 'by default the latest', wholeNumber);

screeningCommand('predict <folder>', 'Screen a finished build’s layer files, and rank its parts')
  .option('--build <name>', 'by default the folder’s')
  .action(runAction(async () => (await sensorActions()).predict));

screeningCommand('watch <folder>', 'Screen a running build as its layer files arrive')
  .requiredOption('--limit <number>', 'alert when a part is expected to have more pores', positiveNumber)
  .option('--last-layer <number>', 'stop after it', wholeNumber)
  .action(runAction(async () => (await sensorActions()).watch));

subcommand('simulate <dir>', 'Write the voxel paper’s experiment as simulated layer files, pore tables and STLs')
  .option('--project', 'make a project of it, with the scans aligned')
  .option('--builds <number>', 'by default 3', wholeNumber)
  .option('--pillars <number>', 'in each build; by default 17', wholeNumber)
  .option('--diameter-mm <number>', 'by default 10', positiveNumber)
  .option('--height-mm <number>', 'by default 25', positiveNumber)
  .option('--coarseness <number>', '1 to 4 times the distance between exposures', positiveNumber)
  .addOption(new Option('--link <kind>', 'between signals and pores').choices(['none', 'build', 'mean', 'spread']))
  .option('--strength <number>', 'of the link; by default 1', positiveNumber)
  .option('--seed <number>', 'by default 1', wholeNumber)
  .action(runAction(async () => (await sensorActions()).simulate));

const qualityActions = (): Promise<typeof import('./quality')> => import('./quality');

subcommand('report <project>', 'Write a signed report again, or a draft of the results as they stand')
  .requiredOption('--out <file>', 'a .pdf, .html or .xlsx file', endingIn('pdf', 'html', 'xlsx'))
  .addOption(new Option('--number <number>', 'of a signed report').argParser(wholeNumber).conflicts(['build', 'part']))
  .option('--build <name>', 'draft only this build')
  .option('--part <name>', 'draft only this part')
  .action(runAction(async () => (await qualityActions()).report));

subcommand('verify <project>', 'Check the records and stored files against the history; exit 1 if altered').action(
  runAction(async () => (await qualityActions()).verify),
);

subcommand('archive <project>', 'Make a read-only copy with its checksums')
  .requiredOption('--out <dir>', 'a new folder')
  .action(runAction(async () => (await qualityActions()).archive));

subcommand('demo <dir>', 'Make a demonstration project from simulated data').action(
  runAction(async () => (await import('./projects')).demo),
);

// A reader that stops early, such as `head`, is no fault.
process.stdout.on('error', () => process.exit());
try {
  await program.parseAsync();
} catch (error) {
  if (!(error instanceof CommanderError)) console.error(messageOf(error));
  process.exitCode = error instanceof CommanderError ? error.exitCode && EXIT_WRONG_USAGE : EXIT_INPUT_FAILED;
}
