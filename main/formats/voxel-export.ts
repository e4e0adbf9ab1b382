import { writeFile } from 'node:fs/promises';
import { extname } from 'node:path';
import { InputError } from '../../native/input-error';
import { range } from '../../native/statistics/summary';
import { writeWhole } from './stored-files';
import { writeCsv, type Value } from './table-export';

export type VoxelColumns = Record<string, ArrayLike<number> | (string | null)[]>;

/** By the file's ending: CSV, Parquet, or VTK cubes for ParaView. The first three columns are the centres. */
export async function writeVoxels(path: string, columns: VoxelColumns, sizeMm: number): Promise<void> {
  const [names, values] = [Object.keys(columns), Object.values(columns)];
  const format = extname(path).toLowerCase();
  if (format === '.csv') {
    function* rows(): Generator<Value[]> {
      for (let row = 0; row < values[0].length; row++) yield values.map((column) => column[row]);
    }
    return writeCsv(path, { headers: names, rows: rows() }, { marked: false });
  }
  if (format === '.vtk') return writeWhole(path, (unfinished) => writeFile(unfinished, vtkParts(columns, sizeMm)));
  if (format !== '.parquet') throw new InputError('The file must end in .csv, .parquet or .vtk.');
  const { parquetWriteBuffer } = await import('hyparquet-writer');
  const columnData = names.map((name, i) => {
    const data = values[i];
    if (Array.isArray(data)) return { name, data, type: 'STRING' as const };
    return data instanceof Uint32Array
      ? { name, data: Int32Array.from(data), type: 'INT32' as const }
      : { name, data: Float64Array.from(data), type: 'DOUBLE' as const };
  });
  return writeWhole(path, (unfinished) => writeFile(unfinished, new Uint8Array(parquetWriteBuffer({ columnData }))));
}

/** The legacy format, with one cell a voxel, since defect-centric voxels lie on no grid. Text columns become codes. */
function* vtkParts(columns: VoxelColumns, sizeMm: number): Generator<string | Buffer> {
  const entries = Object.entries(columns);
  const count = entries[0][1].length;
  const bigEndian = (numbers: Float32Array | Int32Array): Buffer => Buffer.from(numbers.buffer).swap32();
  const VTK_VOXEL = 11;
  yield `# vtk DataFile Version 3.0\nPoreLens voxels, in mm\nBINARY\nDATASET UNSTRUCTURED_GRID\nPOINTS ${8 * count} float\n`;
  yield bigEndian(
    new Float32Array(24 * count).map(
      (_, i) => Number(entries[i % 3][1][Math.floor(i / 24)]) + sizeMm * (((Math.floor(i / 3) >> (i % 3)) & 1) - 0.5),
    ),
  );
  yield `\nCELLS ${count} ${9 * count}\n`;
  yield bigEndian(new Int32Array(9 * count).map((_, i) => (i % 9 === 0 ? 8 : i - Math.floor(i / 9) - 1)));
  yield `\nCELL_TYPES ${count}\n`;
  yield bigEndian(new Int32Array(count).fill(VTK_VOXEL));
  yield `\nCELL_DATA ${count}\nFIELD features ${entries.length - 3}`;
  for (const [name, values] of entries.slice(3)) {
    const codes = Array.isArray(values) ? [...new Set<string | null>(values)].filter(Boolean).sort() : null;
    yield `\n${name} 1 ${count} float\n`;
    yield bigEndian(
      Float32Array.from(range(count), (row) => (codes ? codes.indexOf(values[row] as string) : Number(values[row]))),
    );
  }
}
