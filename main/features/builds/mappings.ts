import { z } from 'zod';
import type { Mapping, TablePreview } from '../../formats/mapping';
import { sha256 } from '../../formats/stored-files';
import type { Core } from '../core';

export const mappingSchema = z.record(
  z.string(),
  z.object({ column: z.int().min(0), unit: z.string().nullable() }).optional(),
);

const MOST_REMEMBERED = 50;
const keyOf = (headers: string[]): string => sha256(headers.join('\t').trimEnd()).slice(0, 16);

/** The columns and units that were last chosen for a table with the same headers. */
export function withRemembered(core: Core, preview: TablePreview): TablePreview {
  return { ...preview, mapping: core.preferences.values.mappings[keyOf(preview.headers)] ?? preview.mapping };
}

export async function remember(core: Core, headers: string[], mapping: Mapping): Promise<void> {
  const chosen = Object.fromEntries(
    Object.entries(mapping).flatMap(([field, column]) => (column ? [[field, column]] : [])),
  );
  // The import has worked, whether or not this can be saved.
  await core.preferences
    .update(({ mappings }) => ({
      mappings: { ...Object.fromEntries(Object.entries(mappings).slice(-MOST_REMEMBERED)), [keyOf(headers)]: chosen },
    }))
    .catch(() => undefined);
}
