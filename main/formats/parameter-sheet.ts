import { InputError } from '../../native/input-error';
import { PARAMETER_NAMES, PARAMETERS, type ParameterName, type Parameters } from '../../native/process/parameters';
import { columnNamed, type MappedField, type Mapping } from './mapping';
import { textOf, type Table } from './table';
import { headerKey } from './table-headers';
import { cellError, isNumberColumn, numberColumn } from './table-numbers';

const PATTERNS: Record<ParameterName | 'name' | 'build', RegExp> = {
  name: /^((sample|specimen|part|probe|bauteil|cube|pillar)(id|name|no|nr|number)?|id|name|label|no|nr)$/,
  build: /^(build|baujob|job)(id|name|no|nr)?$/,
  powerW: /^((laser)?(power|leistung)(pl)?|pl?)$/,
  speedMmS: /^((scan(ning)?|laser)?(speed|velocity|geschwindigkeit)(vs)?|vs?)$/,
  pointDistanceUm: /^(point(distance|spacing)|punktabstand|pd)$/,
  exposureUs: /^(exposure(time)?|belichtungszeit|et)$/,
  hatchUm: /^(hatch(ing)?(spacing|distance|abstand)?(dh)?|spurabstand|hd|dh|h)$/,
  layerUm: /^(layer(thickness|height)?(dl)?|schicht(dicke|h(ö|oe)he)|lt|dl|t)$/,
  energyJMm3: /^((vol(ume|umetric)?)?energy(density)?|(volumen)?energiedichte|v?ed)$/,
  densityPercent: /^(?!.*energ).*(density|dichte)/,
};

export const SHEET_FIELDS: MappedField[] = [
  { name: 'name', label: 'Part’s name', units: [], isRequired: true },
  { name: 'build', label: 'Build', units: [] },
  ...PARAMETER_NAMES.map((name) => ({
    name,
    label: PARAMETERS[name].label,
    units: Object.keys(PARAMETERS[name].units),
  })),
];

/** A unit is filled in only where the sheet states it. */
export function guessSheetMapping(table: Table): Mapping {
  const mapping: Mapping = {};
  for (const { name, units } of SHEET_FIELDS) {
    const found = columnNamed(table, PATTERNS[name as ParameterName]);
    const stated = found?.unit?.trim() ?? '';
    const unit =
      units.find((one) => (headerKey(one) || one) === (headerKey(stated.replace(/microns?/i, 'um')) || stated)) ?? null;
    // A density in g/cm³ is not the relative one.
    if (found && !(name === 'densityPercent' && stated.includes('g'))) mapping[name] = { column: found.column, unit };
  }
  if (!mapping.name && (table.headers[0] === '' || !isNumberColumn(table, 0))) mapping.name = { column: 0, unit: null };
  return mapping;
}

export interface SheetPart {
  name: string;
  build: string;
  row: number;
  parameters: Parameters;
}

export function readParts(table: Table, mapping: Mapping): SheetPart[] {
  if (!mapping.name) throw new InputError('Choose the column with the parts’ names.');
  const text = (row: number, field: string): string =>
    mapping[field] ? textOf(table.rows[row][mapping[field].column]) : '';
  const parts = table.rowNumbers.map((number, row): SheetPart => ({
    name: text(row, 'name'),
    build: text(row, 'build'),
    row: number,
    parameters: {},
  }));
  const named = { ...table, rows: table.rows.map((cells, row) => (parts[row].name ? cells : [])) };
  for (const name of PARAMETER_NAMES) {
    if (!mapping[name]) continue;
    const { column, unit } = mapping[name];
    const factor = (PARAMETERS[name].units as Partial<Record<string, number>>)[unit ?? ''];
    if (!factor) throw new InputError(`Choose the unit of “${table.headers[column]}”. The sheet does not state it.`);
    numberColumn(named, column).forEach((value, row) => {
      if (value < 0 || value === Infinity)
        throw cellError(table, row, column, `${value} is not a possible ${PARAMETERS[name].label.toLowerCase()}.`);
      if (!Number.isNaN(value)) parts[row].parameters[name] = Number((value * factor).toPrecision(12));
    });
  }
  return parts.filter(({ name }) => name !== '');
}
