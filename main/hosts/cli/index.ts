#!/usr/bin/env node
// Only the parser loads at the start, so that help and usage errors come at once.
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { version } from '../../../package.json';
import { messageOf } from '../../../native/input-error';
import { typedNumber } from '../../../native/wording';
import { runAction } from './run';

const EXIT_INPUT_FAILED = 1;
const EXIT_WRONG_USAGE = 2;

function positiveNumber(text: string): number {
  const value = typedNumber(text);
  if (!(value > 0 && Number.isFinite(value))) throw new InvalidArgumentError('Give a number above zero, such as 0.55.');
  return value;
}

function wholeNumber(text: string): number {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number.');
  return Number(text);
}

function foldCount(text: string): number {
  if (wholeNumber(text) === 1 || wholeNumber(text) > 100) throw new InvalidArgumentError('Give 0, or 2 to 100.');
  return Number(text);
}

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
