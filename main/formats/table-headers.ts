import type { Table } from './table';

/** A header without case, spaces or punctuation, so that `Area um2` finds `area_um2`. */
export function headerKey(header: string): string {
  return header
    .normalize('NFKC')
    .toLowerCase()
    .replace(/μ/g, 'u')
    .replace(/[^\p{L}\p{N}]+/gu, '');
}

/** A header's name and its unit, from `Volume [mm³]`, `Volume (mm^3)`, `x position / mm` or `volume_mm3`. */
export function splitUnit(header: string): { key: string; unit: string | null } {
  const [, name = header, unit = null] =
    /^(.*?)\s*[[(（]([^\])）]*)[\])）]\s*$/.exec(header) ??
    /^(.*?)(?:\s+\/\s*|[_\s]+(?:in\s)?)((?:[mµμunc]m|[µμum]s)(?:\^?[23²³]|\/s)?|W|%)$/i.exec(header) ??
    [];
  return { key: headerKey(name), unit };
}

export function findColumn({ headers }: Table, ...names: string[]): number {
  const keys = headers.map(headerKey);
  return names.map((name) => keys.indexOf(headerKey(name))).find((column) => column >= 0) ?? -1;
}
