import { stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { groupBy } from '../../native/group-by';
import { InputError } from '../../native/input-error';
import { filesIn } from './folders';

const RENISHAW = /layer[\s_]*(\d+)/i;

/** One layer's files: one for each laser. */
export interface LayerFiles {
  number: number;
  files: { path: string; bytes: number }[];
}

/** The layers of a folder in order. A name gives the layer's number or, as `1.26.pcd`, its height in mm. */
export async function listLayers(folder: string, layerUm: number): Promise<LayerFiles[]> {
  const all = await filesIn(folder, /\.(txt|csv|tsv|pcd|dat)$/i, 1);
  const named = all.filter((path) => RENISHAW.test(basename(path)));
  const numberOf = (path: string): number => {
    const stem = basename(path).replace(/\.\w+$/, '');
    if (/\.pcd$/i.test(path) && /^\d+([.,]\d+)?$/.test(stem))
      return Math.round((1000 * Number(stem.replace(',', '.'))) / layerUm);
    return Number((RENISHAW.exec(stem) ?? /(\d+)\D*$/.exec(stem))?.[1]);
  };
  const files = await Promise.all(
    (named.length > 0 ? named : all).map(async (path) => ({ path, bytes: (await stat(path)).size })),
  );
  return [...groupBy(files, ({ path }) => numberOf(path))]
    .flatMap(([number, own]) => (Number.isNaN(number) ? [] : [{ number, files: own }]))
    .sort((a, b) => a.number - b.number);
}

export async function requireLayers(folder: string, layerUm: number): Promise<LayerFiles[]> {
  const layers = await listLayers(folder, layerUm);
  if (layers.length === 0)
    throw new InputError(`“${folder}” holds no layer files, such as “Packet data for layer 1, laser 1.txt”.`);
  return layers;
}

export function missingLayerNotes(layers: LayerFiles[]): string[] {
  const gaps = layers
    .slice(1)
    .flatMap(({ number }, i) =>
      number - layers[i].number === 1
        ? []
        : [number - layers[i].number === 2 ? `${number - 1}` : `${layers[i].number + 1} to ${number - 1}`],
    );
  return gaps.length > 0
    ? [`Missing layers: ${gaps.slice(0, 30).join(', ')}${gaps.length > 30 ? ' and more' : ''}.`]
    : [];
}
