const MICROMETRES_IN: Record<string, number> = {
  pm: 1e-6,
  å: 1e-4,
  angstrom: 1e-4,
  nm: 1e-3,
  nanometer: 1e-3,
  um: 1,
  micron: 1,
  micrometer: 1,
  mm: 1e3,
  millimeter: 1e3,
  cm: 1e4,
  centimeter: 1e4,
  m: 1e6,
  meter: 1e6,
  in: 25_400,
  inch: 25_400,
};

/** Micrometres in a unit of length, as programs spell it. Null for anything else, such as "pixel". */
export function micrometresIn(unit: string): number | null {
  const name = unit
    .trim()
    .toLowerCase()
    // Micro arrives as the sign, the Greek letter, ImageJ's escape, an XML entity, or a byte that is not UTF-8.
    .replace(/^(â?µ|μ|\\u00b5|&#181;|&#xb5;|\ufffd)/, 'u')
    .replace(/metre/, 'meter')
    .replace(/(?<=meter|micron|angstrom)s$/, '');
  return Object.hasOwn(MICROMETRES_IN, name) ? MICROMETRES_IN[name] : null;
}
