import { existsSync, readFileSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import envPaths from 'env-paths';
import { z } from 'zod';
import { writeWhole } from '../../formats/stored-files';

/** A value that cannot be read falls back alone, so that one bad entry does not cost the presets. */
const schema = z.object({
  person: z.string().catch(process.env.USER ?? process.env.USERNAME ?? 'unnamed'),
  /** The columns that were chosen for a table, under its row of headers. */
  mappings: z
    .record(z.string(), z.record(z.string(), z.object({ column: z.int(), unit: z.string().nullable() })))
    .catch({}),
  window: z
    .object({ x: z.int(), y: z.int(), width: z.int(), height: z.int(), isMaximised: z.boolean() })
    .nullable()
    .catch(null),
  recentProjects: z.array(z.string()).catch([]),
  scalePresets: z.array(z.object({ name: z.string(), umPerPx: z.number().positive() })).catch([]),
});
type Values = z.infer<typeof schema>;

/** What belongs to the user and not to a project. */
export class Preferences {
  private readonly path = join(
    process.env.PORELENS_CONFIG_DIR ?? envPaths('PoreLens', { suffix: '' }).config,
    'preferences.json',
  );
  private known: Values | undefined;

  get values(): Values {
    return (this.known ??= this.read());
  }

  async update(change: (values: Values) => Partial<Values>): Promise<void> {
    // Read afresh, since another window may have saved a preset.
    const stored = this.read();
    const values = (this.known = { ...stored, ...change(stored) });
    await writeWhole(this.path, (unfinished) => writeFile(unfinished, JSON.stringify(values, null, 2)));
  }

  private read(): Values {
    try {
      return schema.parse(existsSync(this.path) ? JSON.parse(readFileSync(this.path, 'utf8')) : {});
    } catch {
      return schema.parse({});
    }
  }
}
