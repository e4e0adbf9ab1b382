export const BUILT_IN_CLASSES = ['keyhole', 'lack_of_fusion', 'process_pore'] as const;
export type BuiltInClass = (typeof BUILT_IN_CLASSES)[number];

/** A person's label that takes its area out of the porosity. */
export const ARTEFACT = 'artefact';
/** A person's label that never trains a model. */
export const UNSURE = 'unsure';
export const MOST_CLASSES = 50;

const SPELLINGS: [RegExp, string][] = [
  [/^keyhole(s|pores?)?$/, 'keyhole'],
  [/^(lacks?offusions?|lof)$/, 'lack_of_fusion'],
  [/^processpores?$/, 'process_pore'],
];

export function classSpelling(name: string): string {
  return name.toLowerCase().replace(/[\s_-]+/g, '');
}

/** A built-in class under any of its spellings, such as the folder `Process_Pores`. Other names stay as written. */
export function canonicalClass(name: string): string {
  return SPELLINGS.find(([pattern]) => pattern.test(classSpelling(name)))?.[1] ?? name.trim();
}

/** Names that differ only in case or spacing are one class, under the spelling that is used most. */
export function unifyClasses(names: string[]): string[] {
  const uses = new Map<string, number>();
  for (const name of names) uses.set(name, (uses.get(name) ?? 0) + 1);
  const chosen = new Map<string, string>();
  for (const [name] of [...uses].sort((a, b) => a[1] - b[1])) chosen.set(classSpelling(name), canonicalClass(name));
  const unified = new Map([...uses.keys()].map((name) => [name, chosen.get(classSpelling(name)) ?? name]));
  return names.map((name) => unified.get(name) ?? name);
}

export function neverTrains(name: string): boolean {
  return name === '' || classSpelling(name) === UNSURE;
}
