import { InputError } from '../../native/input-error';
import { median, range } from '../../native/statistics/summary';
import { inferSurfaceMethod, sphericityOf, type Pores, type SurfaceMethod } from '../../native/volume/pores';
import { plural } from '../../native/wording';
import { columnNamed, type MappedField, type Mapping } from './mapping';
import { withoutSummaries, type Table } from './table';
import { headerKey } from './table-headers';
import { cellError, numberColumn } from './table-numbers';
import { micrometresIn } from './units';

const UNITS = ['mm', 'µm', 'nm', 'cm', 'm', 'voxels'];
const AXES = ['x', 'y', 'z'];
const centre = (axis: string): RegExp =>
  new RegExp(
    `^((cent(er|re)(ofmass)?|pos(ition)?|barycent(er|re)|centroid|ellicenter|zentrum|mitte(lpunkt)?|schwerpunkt)${axis}|${axis}(cent(er|re|roid)?|pos(ition)?)?)$`,
  );
const PATTERNS: Record<string, RegExp> = {
  volume: /^((object|pore|defect|poren|defekt)?volumen?(3d)?|vol)$/,
  surface: /^((object|pore|defect)?surface(area)?|area3d|sa|oberfl(ä|ae?)che)$/,
  ...Object.fromEntries(AXES.map((axis) => [axis, centre(axis)])),
};

export const PORE_FIELDS: MappedField[] = [
  { name: 'volume', label: 'Volume', units: UNITS, isRequired: true },
  { name: 'surface', label: 'Surface area', units: UNITS },
  ...AXES.map((axis) => ({ name: axis, label: `Centre ${axis}`, units: UNITS })),
];

/** Each program by a header that only it writes, and whether its surfaces are known to be smooth. */
const PROGRAMS: [name: string, header: RegExp, method?: SurfaceMethod][] = [
  ['Bruker CTAn', /^objectvolume/, 'smooth'],
  ['MorphoLibJ', /^(ellicenterx|eulernumber|inscrballradius)$/, 'smooth'],
  ['Avizo', /^volume3d/],
  ['3D Objects Counter', /^nbofobjvoxels$/],
  ['BoneJ', /^xcent/, 'smooth'],
  ['Dragonfly', /^(centerofmassx|labelindex)/],
  ['VGSTUDIO MAX', /^(radius|diameter|durchmesser|centerx|posx)(mm|um)$/],
];

function lengthUnit(written: string | null): string | null {
  const bare = written?.replace(/\s*(\^?[23]|[^\w\s])$/u, '') ?? '';
  if (/^(pixel|voxel|px|vx)s?$/i.test(bare)) return 'voxels';
  return UNITS.find((unit) => micrometresIn(unit) !== null && micrometresIn(unit) === micrometresIn(bare)) ?? null;
}

export function guessPoreMapping(table: Table): Mapping {
  const found = Object.entries(PATTERNS).map(([field, pattern]) => [field, columnNamed(table, pattern)] as const);
  const mapping: Mapping = Object.fromEntries(
    found.flatMap(([field, one]) => (one ? [[field, { column: one.column, unit: lengthUnit(one.unit) }]] : [])),
  );
  // This program gives sizes in units, but places as voxel indices.
  if (programOf(table)?.[0] === '3D Objects Counter')
    for (const axis of AXES) if (mapping[axis]) mapping[axis].unit = 'voxels';
  return mapping;
}

function programOf({ headers }: Table): (typeof PROGRAMS)[number] | undefined {
  return PROGRAMS.find(([, pattern]) => headers.some((header) => pattern.test(headerKey(header))));
}

interface PoreTable {
  source: string;
  pores: Pores;
  voxelUm: number | null;
  surfaceMethod: SurfaceMethod;
  notes: string[];
}

/** `unit` stands in where neither the table nor the mapping has one. */
export function readPores(
  whole: Table,
  mapping: Mapping,
  given: { unit?: string; voxelUm?: number | null },
): PoreTable {
  const table = withoutSummaries(whole);
  if (!mapping.volume)
    throw new InputError(
      `${table.name} has no column that is known as a pore’s volume. Its columns are: ${table.headers.join(', ')}. Choose one in the app, or call it “Volume”.`,
    );
  let voxelUm = given.voxelUm ?? null;
  const read = (field: string, power: number): Float64Array | null => {
    const { column, unit: own } = mapping[field] ?? {};
    if (column === undefined) return null;
    const unit = own ?? given.unit;
    if (!unit)
      throw new InputError(
        `${table.name} does not state the unit of “${table.headers[column]}”. Give it with --unit mm or --unit um.`,
      );
    const unitUm = unit === 'voxels' ? voxelUm : micrometresIn(unit);
    if (!unitUm)
      throw new InputError(`${table.name} has “${table.headers[column]}” in voxels. Give the voxel size (--voxel-um).`);
    const values = numberColumn(table, column);
    const bad = values.findIndex(
      (value) =>
        Math.abs(value) === Infinity || (power > 1 && value < 0) || (field === 'volume' && Number.isNaN(value)),
    );
    if (bad >= 0)
      throw cellError(
        table,
        bad,
        column,
        Number.isNaN(values[bad]) ? 'the volume is missing.' : `${values[bad]} cannot be a pore’s ${field}.`,
      );
    return values.map((value) => value * (unitUm / 1000) ** power);
  };
  const volumeMm3 = read('volume', 3) ?? new Float64Array();
  const voxelCounts = columnNamed(table, /^(voxels?|voxelcount|nbofobjvoxels)$/);
  const sizes =
    voxelCounts &&
    numberColumn(table, voxelCounts.column).map((voxels, row) => 1000 * Math.cbrt(volumeMm3[row] / voxels));
  voxelUm ??= (sizes && median(sizes.filter((size) => size > 0 && size < Infinity))) || null;

  const surfaceMm2 = read('surface', 2) ?? volumeMm3.map(() => NaN);
  const [x, y, z] = AXES.every((axis) => mapping[axis]) ? AXES.map((axis) => read(axis, 1)) : [];
  const centresMm =
    x && y && z ? new Float64Array(3 * x.length).map((_, i) => [x, y, z][i % 3][Math.floor(i / 3)]) : null;
  const pores = {
    volumeMm3,
    surfaceMm2,
    centresMm,
    sphericity: volumeMm3.map((volume, row) => sphericityOf(volume, surfaceMm2[row])),
  };

  const [source = 'Table', , method] = programOf(table) ?? [];
  const notes = [
    ...(mapping.surface ? [] : ['The table has no surface areas, so there is no sphericity and no type.']),
    ...(centresMm ? [] : ['The table has no positions.']),
    ...(source === 'VGSTUDIO MAX' ? takeStatedSphericity(table, mapping.volume.column, pores) : []),
  ];
  return { source, pores, voxelUm, surfaceMethod: method ?? inferSurfaceMethod(pores), notes };
}

/** Where the volume was rounded to a digit or two, the program's own sphericity is better than one from that. */
function takeStatedSphericity(table: Table, volumeColumn: number, { sphericity }: Pores): string[] {
  const stated = columnNamed(table, /^(sphericity|sph(ä|ae?)rizit(ä|ae?)t)$/);
  if (!stated) return [];
  const [volumes, scores] = [numberColumn(table, volumeColumn), numberColumn(table, stated.column)];
  const step =
    10 **
    -(
      range(12).find((decimals) =>
        volumes.every((volume) => Math.abs(volume * 10 ** decimals - Math.round(volume * 10 ** decimals)) < 1e-6),
      ) ?? 12
    );
  const rounded = range(volumes.length).filter((row) => volumes[row] < 99.5 * step && scores[row] > 0);
  for (const row of rounded) sphericity[row] = scores[row];
  return rounded.length > 0
    ? [
        `The volume of ${plural(rounded.length, 'pore')} is rounded to two digits or fewer, so the table’s own sphericity was used.`,
      ]
    : [];
}
